"""Features for whether a block is the main track's: how it is named, and how other blocks are."""

from collections.abc import Sequence
from datetime import date

from confcrawl.extract.deadlines.blocks import CandidateBlock
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.words import in_section, word_features
from confcrawl.lexicon.vocabulary import ANY_TRACK
from confcrawl.model.schedule import DEADLINES, MAIN_TRACK, Field

# The features that say that a block is another track's: one that the keywords know, or some other.
_LISTED = ("other_track", "other_track_page")
_UNLISTED = ("unlisted_track", "unlisted_name", "qualified_labels", "under_other_edition")


def track_features(blocks: Sequence[CandidateBlock]) -> dict[CandidateBlock, Features]:
    # Beside headings such as "Full papers" and "Posters", an unknown heading names a track too.
    levels = {_level(block) for block in blocks if _names_a_track(block)}
    own = {
        block: _own_features(block, block.candidates[0].context.unlisted_section and _level(block) in levels)
        for block in blocks
    }

    def has(block: CandidateBlock, *names: str) -> bool:
        return any(f"track.{name}" in own[block] for name in names)

    plain = [block for block in blocks if _submissions(block) and not has(block, *_LISTED, *_UNLISTED)]
    main_days = {day for block in plain if has(block, "main_track") for day in _submissions(block)}
    main_pages = {block.candidates[0].page for block in plain if has(block, "main_track")}
    plain_days = {day for block in plain for day in _submissions(block)}
    named_days = {day for block in plain if has(block, "this_conference") for day in _submissions(block)}

    def among_rivals(block: CandidateBlock) -> Features:
        days = _submissions(block)
        is_outranked = (
            bool(days and main_days) and days.isdisjoint(main_days) and not has(block, "main_track")
        )
        return named(
            "track",
            rival_has_no_track=bool(plain) and days.isdisjoint(plain_days) and has(block, *_UNLISTED),
            rival_is_main_track=is_outranked and block.candidates[0].page in main_pages,
            rival_names_this_conference=bool(named_days)
            and days.isdisjoint(named_days)
            and has(block, "other_conference"),
        )

    return {block: features | among_rivals(block) for block, features in own.items()}


def other_track_of(block: CandidateBlock) -> str:
    """Return the name of the block's track if the keywords know it as a side track, or else ""."""
    context = block.candidates[0].context
    is_main = any(candidate.context.track == MAIN_TRACK for candidate in block.candidates)
    return next(filter(is_other_track, [context.track, "" if is_main else context.page_track]), "")


def _level(block: CandidateBlock) -> tuple[str, str]:
    """Return the block's page and its parent heading."""
    first = block.candidates[0]
    return first.page, "".join(first.statement.headings[1:][-1:])


def _names_a_track(block: CandidateBlock) -> bool:
    context = block.candidates[0].context
    return bool(context.track and not context.own_track and _submissions(block))


def _submissions(block: CandidateBlock) -> set[date]:
    """Return the block's paper deadlines, or its abstract deadlines if it has none."""
    clear = [c for c in block.candidates if c.wording.is_clear and "step.news" not in c.setting]
    papers, abstracts = (
        {c.day for c in clear if c.keyword == step} for step in (Field.PAPER, Field.ABSTRACT)
    )
    return papers or abstracts


def _own_features(block: CandidateBlock, is_among_tracks: bool) -> Features:
    # All its rows name their track alike, but a submission's row is the most informative.
    lead = min(block.candidates, key=lambda c: (c.keyword != Field.PAPER, c.keyword not in DEADLINES))
    context, contexts = lead.context, [candidate.context for candidate in block.candidates]
    is_main = any(each.track == MAIN_TRACK for each in contexts)
    is_named = is_main and any(each.is_main_by_name for each in contexts) and not context.unlisted_row
    words: Features = {}
    for place, texts in context.words.items():
        words |= word_features(place, texts)
    return in_section("track", words) | named(
        "track",
        candidate=True,
        main_track=is_named or (context.track in ("", MAIN_TRACK) and context.page_track == MAIN_TRACK),
        full_papers=is_main and not is_named and not context.unlisted_row,
        other_track=is_other_track(context.track),
        other_track_page=is_other_track(context.page_track) and not is_main,
        unlisted_track=ANY_TRACK in (context.track, context.page_track) and not is_main,
        unlisted_name=context.unlisted_row or (is_among_tracks and not context.track),
        qualified_labels=bool(block.cycle.qualifier),
        this_conference=any(each.conference > 0 for each in contexts),
        other_conference=context.conference < 0,
        told_of_other_conference=context.conference < 0 and lead.statement.is_told,
        under_other_edition=context.under_other_edition,
        entry_page=context.on_entry_page and not context.track,
    )
