"""The phrase that each run of dates belongs to (Mattes 2011, section 3.6).

Every phrase may own a date, labelled or not. Otherwise "Banquet: 5 May" would go to the nearest deadline.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from confcrawl.extract.labels.phrases import DateGroup, Line, Phrase
from confcrawl.extract.labels.scores import EVENT, STRONG
from confcrawl.extract.pairing.structure import Structure
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model import geometry
from confcrawl.model.layout import Role
from confcrawl.model.schedule import DEADLINES

_CARD_LINES = 24  # a larger block is a section, in which only neighbours are looked at
_NEIGHBOURS = 3
_DESCRIBED = 8  # lines that a timeline may have under one date
_LABEL_FIRST = 0.3  # a bonus for the usual order
_TOO_FAR = 12.0  # lines


@dataclass(frozen=True)
class Owner:
    phrase: Phrase
    line: Line
    distance: float = 0.0
    beside: Sequence[Line] = ()  # the rest of the date's card or row
    is_in_its_row: bool = False


def find_owners(
    structure: Structure, columns: Mapping[Line, Sequence[Line]], vocabulary: Vocabulary
) -> dict[DateGroup, Owner]:
    """`columns` has the headers over the dates in grids."""
    owners: dict[DateGroup, Owner] = {}
    in_lists: list[tuple[range, Line]] = []
    for line in structure.lines:
        if not line.runs:
            continue
        owners |= _owners_within(line)
        strength = owners[line.runs[0]].phrase.strength if line.runs[0] in owners else -1
        if len(line.runs) > 1 or strength == 2:
            continue
        record = _record(structure, line)
        if not _is_card(structure, record):
            in_lists += [(record, line)] if line.is_bare else []
            continue
        owner = _owner_in_card(structure, line, record)
        if owner and len(record) == len(structure.lines) and _begins_a_section(structure, owner, line):
            continue
        if owner and (line.is_bare or _overrules(structure, owner, line, strength)):
            owners[line.runs[0]] = owner
    taken = {owner.line for owner in owners.values() if owner.line.phrase}
    for record, entries in groupby(in_lists, key=lambda entry: entry[0]):
        for lines in _split_lists(structure, [line for _, line in entries]):
            owners |= _owners_in_list(structure, lines, record, taken)
    _follow_extensions([line for line in structure.lines if line not in columns], owners, vocabulary)
    return {
        run: replace(owner, is_in_its_row=owner.line is not line and owner.line.is_level_with(line))
        for line in structure.lines
        for run in line.runs
        # A header labels its own column, not whichever date is nearest.
        if (owner := owners.get(run))
        and not any(owner.line.is_level_with(header) for header in columns.get(line, ()))
    }


def _follow_extensions(lines: Sequence[Line], owners: dict[DateGroup, Owner], vocabulary: Vocabulary) -> None:
    """The line "Extended: 8 May" goes with "Papers due: 1 May" above it."""
    for above, line in pairwise(lines):
        is_next = above.index + 1 == line.index and not line.is_level_with(above)
        if not (is_next and line.is_bare and above.runs and above.runs[-1] in owners):
            continue
        if vocabulary.extension.found(line.runs[0].before.terms):
            owners[line.runs[0]] = owners[above.runs[-1]]


def _overrules(structure: Structure, owner: Owner, line: Line, strength: int) -> bool:
    """Whether a label elsewhere in the card beats the words on the date's own line."""
    if owner.phrase.strength <= strength:
        return False
    if owner.line.is_level_with(line):
        return True
    is_heading = structure.enclosing(owner.line, Role.HEADING) is not None
    return abs(owner.line.index - line.index) == 1 and not is_heading and not owner.line.is_link


def _owners_within(line: Line) -> dict[DateGroup, Owner]:
    """Pair dates with labels on their own line, in one direction: "A: date, B: date" or "date A, date B"."""
    runs = line.runs
    if runs[0].shared:
        return {run: Owner(run.shared, line) for run in runs if run.shared}
    before = sum(run.before.strength for run in runs)
    after = sum(run.after.strength for run in runs)
    labels_follow = after > before and not (len(runs) == 1 and _is_settled(runs[0].before))
    owners: dict[DateGroup, Owner] = {}
    for n, run in enumerate(runs):
        phrase = run.after if labels_follow else run.before
        if run.is_due and run.after.strength >= max(run.before.strength, 1):
            phrase = run.after
        elif run.before.strength > run.after.strength and (
            any(o.is_due for o in runs) or (n == 0 and run.after.is_filler)
        ):
            phrase = run.before
        may_follow = n == len(runs) - 1 or run.after.text.lstrip().startswith("(")
        if phrase.is_filler and not labels_follow and may_follow:
            phrase = run.after
        # A sentence with one date has its label on either side, whatever the line's other sentences do.
        is_alone = (n == 0 or runs[n - 1].after.end < run.before.start) and (
            n == len(runs) - 1 or run.after.end < runs[n + 1].before.start
        )
        if is_alone and not phrase.strength:
            phrase = next((each for each in (run.before, run.after) if each.strength == 2), phrase)
        if not phrase.is_filler:
            owners[run] = Owner(phrase, line)
    return owners


def _is_settled(before: Phrase) -> bool:
    return before.strength + before.text.rstrip().endswith(":") >= 2


def _record(structure: Structure, line: Line) -> range:
    """Find the smallest block with both the date and some words, and widen it while it stays one card."""
    spans = [structure.common_span(line, n) for n in structure.worded_around(line) if n is not None]
    if not line.is_bare:
        spans.append(structure.common_span(line, line.index))
    record = min(spans, key=len, default=range(0))
    for block in structure.ancestors(line):
        wider = structure.span(block)
        if len(wider) <= len(record):
            continue
        if not _is_card(structure, wider) or structure.dated_in(wider) != structure.dated_in(record):
            break
        if any((phrase := structure.lines[n].phrase) and phrase.strength for n in record):
            break
        record = wider
    return record


def _is_card(structure: Structure, span: range) -> bool:
    """A small block whose dates all stand together: a card, a table's row, or two parallel columns."""
    if len(span) > _CARD_LINES:
        return False
    dated = [n for n in span if structure.lines[n].runs]
    between = structure.lines[dated[0] : dated[-1] + 1] if len(dated) > 1 else ()
    return not any(line.has_words for line in between)


def _owner_in_card(structure: Structure, line: Line, card: range) -> Owner | None:
    worded = [other for n in card if (other := structure.lines[n]).phrase and other.has_words]
    side_by_side = [other for other in worded if other.is_level_with(line)]
    is_columns = len(structure.dated_in(card)) > 1 and len(worded) > 1
    candidates = [
        Owner(other.phrase, other, _distance(other, line), () if is_columns and side_by_side else worded)
        for other in (side_by_side if is_columns and side_by_side else worded)
        if other.phrase
    ]

    # In the row "Main conference | Submission | 1 May", the event only says whose deadline it is.
    has_step = any(_is_plain_step(other.phrase) for other in side_by_side)

    def cost(owner: Owner) -> float:
        is_event = owner.phrase.label is not None and owner.phrase.label.kind == EVENT
        is_whose = has_step and (is_event or not (_is_plain_step(owner.phrase) or owner.phrase.strength == 2))
        is_unlikely = owner.phrase.is_prose or owner.line.is_menu
        return (
            owner.distance
            - 5 * owner.phrase.strength * (not is_whose)
            + 6 * is_unlikely
            + 3 * owner.line.cluster.text.endswith(".")
        )

    return min((owner for owner in candidates if owner.distance < _TOO_FAR), key=cost, default=None)


def _is_plain_step(phrase: Phrase | None) -> bool:
    label = phrase.label if phrase and not phrase.unlisted else None
    return label is not None and label.kind in DEADLINES and label.score > STRONG / 2


def _split_lists(structure: Structure, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Split dates into lists at gaps. A timeline's dates may be further apart, if they are styled alike."""
    current = [lines[0]]
    for line in lines[1:]:
        between = structure.lines[current[-1].index + 1 : line.index]
        if len(between) > _NEIGHBOURS and not (
            len(between) <= _DESCRIBED
            and _style(line) == _style(current[-1])
            and all(not other.runs and structure.enclosing(other, Role.HEADING) is None for other in between)
        ):
            yield current
            current = []
        current.append(line)
    yield current


def _style(line: Line) -> tuple[int, int, bool]:
    return line.cluster.box.left, line.cluster.size, line.cluster.bold


def _owners_in_list(
    structure: Structure, lines: Sequence[Line], block: range, taken: set[Line]
) -> dict[DateGroup, Owner]:
    """Labels and dates simply alternate. The direction is decided once, for the whole list."""
    sides = [[_neighbour(structure, line, block, step, taken) for line in lines] for step in (-1, 1)]

    def support(side: Sequence[Owner | None], label_first: bool) -> float:
        total = _LABEL_FIRST * label_first
        for line, owner in {o.line: (line, o) for line, o in zip(lines, side, strict=True) if o}.values():
            text = owner.line.cluster.text
            gap = geometry.gap(owner.line.cluster.box, line.cluster.box, _height(line))
            total += owner.phrase.strength / (1 + text.endswith("."))  # a sentence only describes
            total += (1 if label_first else -1) * owner.phrase.text.endswith(":") - min(gap, 4) / 4
        # "Deadline: 1 May" is about the heading over it.
        led = (line for line, owner in zip(lines, side, strict=True) if owner and owner.phrase.strength)
        return total + label_first * sum(line.runs[0].before.text.rstrip().endswith(":") for line in led)

    chosen = sides[0] if support(sides[0], True) >= support(sides[1], False) else sides[1]
    if len(lines) == 1 and chosen[0] and _begins_a_section(structure, chosen[0], lines[0]):
        return {}
    return {line.runs[0]: owner for line, owner in zip(lines, chosen, strict=True) if owner}


def _begins_a_section(structure: Structure, owner: Owner, line: Line) -> bool:
    """Whether the owner is a heading that just follows a period, as after the event's days atop a page."""
    if owner.line.index < line.index or not line.runs[0].dates[0].last:
        return False
    stands_out = owner.line.cluster.bold and not line.cluster.bold
    is_heading = stands_out or structure.enclosing(owner.line, Role.HEADING) is not None
    is_event = bool(owner.phrase.label and owner.phrase.label.kind == EVENT)
    return is_heading and not is_event and not owner.line.is_level_with(line)


def _neighbour(structure: Structure, line: Line, block: range, step: int, taken: set[Line]) -> Owner | None:
    """Find the nearest label, or else words, on one side. `taken` lines already label other dates."""
    found: list[Owner] = []
    n = structure.worded_around(line)[step > 0]
    passed = structure.lines[line.index + 1 : min(n or 0, line.index + _CARD_LINES)]
    if any(not other.runs and structure.enclosing(other, Role.HEADING) is not None for other in passed):
        return None  # "Important dates" begins a new section
    while n is not None and n in block and len(found) < _NEIGHBOURS and structure.lines[n] not in taken:
        other = structure.lines[n]
        if other.runs:
            # A date alone on the next line continues "Paper deadline: 1 May".
            if not found and step < 0 and other.runs[-1].before.strength:
                found.append(Owner(other.runs[-1].before, other, _distance(other, line)))
            break
        if other.phrase and other.has_words:
            found.append(Owner(other.phrase, other, _distance(other, line)))
            if other.phrase.strength or (step > 0 and structure.enclosing(other, Role.HEADING) is not None):
                break
        n += step
    near = [owner for owner in found if owner.distance < _TOO_FAR]
    return max(near, key=lambda owner: owner.phrase.strength, default=None)


def _distance(label: Line, date: Line) -> float:
    return geometry.distance(label.cluster.box, date.cluster.box, _height(date))


def _height(line: Line) -> float:
    return 1.3 * line.cluster.size
