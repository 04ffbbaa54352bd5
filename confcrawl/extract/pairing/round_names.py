"""What a piece of text calls a round: "2" for "Round 2" or "second deadline", "spring" for "Spring cycle"."""

from collections.abc import Sequence

from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.text import length

_LETTERS = ("a", "b", "c", "d")
_LONGEST = 16  # terms; a longer text is a sentence, which may mention any round


def round_names(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    if length(words) > _LONGEST:
        return []
    names = []
    weak = vocabulary.weak_round_nouns.scan(words)
    for start, end, _ in vocabulary.round_nouns.scan(words):
        before = next((s for s, e, _ in weak if e == start), start) - 1  # "second submission round"
        names.append(_number_at(words, end, vocabulary) or _name_at(words, before, vocabulary))
        names += [words[before]] if before >= 0 and words[before] in vocabulary.last_round else []
    for start, end, _ in vocabulary.counted_round_nouns.scan(words):
        if vocabulary.extension.found(words[end : end + 2]):
            continue  # it numbers the extensions
        if start and words[start - 1].isdecimal() and len(words[start - 1]) == 1:
            names.insert(0, words[start - 1])
        else:
            names.append(_name_at(words, start - 1, vocabulary))
    if len(words) == 1 and words[0].strip("iv") == "":
        names.append(_number_at(words, 0, vocabulary))  # a column headed "II"
    calls = {start for start, _, _ in vocabulary.call_for.scan(words)}
    for start, end, _ in weak:
        if start in calls:
            continue  # the "second call for papers" repeats the first
        is_numbered = end == len(words) - 1 and (words[end].isdecimal() or not words[end].strip("iv"))
        names.append(
            _name_at(words, start - 1, vocabulary) or _number_at(words, end, vocabulary) * is_numbered
        )
    if 0 < len(words) <= 2 and words[0] in vocabulary.round_names and all(map(str.isdecimal, words[1:])):
        names.append(words[0])  # a column headed "Fall 2026"
    return list(dict.fromkeys(filter(None, names)))


def _number_at(words: Sequence[str], n: int, vocabulary: Vocabulary) -> str:
    if n >= len(words):
        return ""
    if words[n].isdecimal():
        return str(int(words[n])) if len(words[n]) <= 2 else ""
    if words[n] in _LETTERS:  # "Cycle B"
        return str(_LETTERS.index(words[n]) + 1)
    return str(vocabulary.numerals.get(words[n], ""))


def _name_at(words: Sequence[str], n: int, vocabulary: Vocabulary) -> str:
    if n > 0 and len(words[n]) == 4 and words[n].isdecimal():
        n -= 1  # "spring 2027 cycle"
    if n < 0:
        return ""
    if n and words[n] in vocabulary.ordinal_endings and words[n - 1].isdecimal():
        return words[n - 1] if len(words[n - 1]) == 1 else ""
    is_name = words[n] in vocabulary.round_names or words[n] in vocabulary.months
    return str(vocabulary.ordinals.get(words[n], words[n] * is_name))
