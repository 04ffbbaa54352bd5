"""People's names, as papers print them."""

import re

_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "del",
    "della",
    "di",
    "da",
    "dos",
    "du",
    "la",
    "le",
    "ten",
    "ter",
    "bin",
    "al",
}
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[\s-]*){1,3}")
_MOST_WORDS = 5


def is_a_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= _MOST_WORDS and all(
        word.lower() in _PARTICLES or word.removeprefix("d'").removeprefix("d’")[:1].isupper()
        for word in words
    )


def names_in(text: str) -> tuple[str, ...]:
    """Split a list of authors. "Lee, K., Wu, A." is two people, as is "K. Lee and A. Wu"."""
    names: list[str] = []
    for part in re.split(r"[,;&]|\band\b|\bet al\b\.?", text):
        if not (part := part.strip()).strip("."):
            continue
        if names and _INITIALS.fullmatch(part) and "." not in names[-1]:
            names[-1] = f"{part.rstrip('.')}. {names[-1]}"
        else:
            names.append(part.rstrip("."))
    return tuple(names)


def is_a_list_of_names(text: str) -> bool:
    words = re.findall(r"[^\W\d_][\w'’-]*", text)
    others = [
        word for word in words if word[0].islower() and word not in {*_PARTICLES, "and", "et", "others"}
    ]
    return bool(words) and len(others) <= len(words) // 8
