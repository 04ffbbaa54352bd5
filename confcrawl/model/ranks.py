"""Ranks, as a grade for each ranking: {"CORE": "A*", "CCF": "A"}."""

import re
from collections.abc import Iterable, Mapping

RANKINGS = ("CORE", "CCF", "THCPL", "ERA", "QUALIS", "GGS")
UNNAMED = "Rank"  # a sheet's own, or one that it does not name
ANY_RANKING = (*RANKINGS, UNNAMED)

_GRADE = r"[A-E](?:\*|\+\+?|-|[1-5])?"
_RANK = re.compile(rf"(?:I?({'|'.join(ANY_RANKING).upper()})[ :_-]*(?:20\d\d[ :_-]*)?)?({_GRADE})")
_NO_RANK = re.compile(rf"(?:(?:{'|'.join(RANKINGS)})[ :_-]*)?(?:N|N/?A|NONE|UNRANKED|TB[AD]|[-–?]*)")


def read_rank(text: str) -> tuple[str, str] | None:
    """Return the ranking, which is empty if it is not named, and the grade."""
    match = _RANK.fullmatch(re.sub(r"[ -]?(STAR|\*)$", "*", text.strip().upper()))
    return ((match[1] or "").replace(UNNAMED.upper(), UNNAMED), match[2]) if match else None


def read_ranks(text: str, ranking: str = UNNAMED) -> dict[str, str]:
    """Read a cell such as "A*" or "CCF: A, CORE: A*". Raises ValueError if a part is no rank."""
    ranks = {}
    for part in re.split(r"[,;|]|(?<![Nn])/", text):
        if rank := read_rank(part):
            ranks[rank[0] or ranking] = rank[1]
        elif not _NO_RANK.fullmatch(part.strip().upper()):
            raise ValueError(f"{part.strip()[:40]!r} is no rank, such as A* or CCF-B")
    return ranks


def ranks_in_tags(tags: Iterable[str]) -> dict[str, str]:
    """Some directories list a rank as a tag, such as CORE-A."""
    return dict(rank for tag in tags if (rank := read_rank(tag)) and rank[0])


def rank_names(ranks: Mapping[str, str]) -> list[str]:
    """Return names such as "CORE-A*", the best-known ranking first."""
    return [f"{ranking}-{ranks[ranking]}" for ranking in ANY_RANKING if ranking in ranks]
