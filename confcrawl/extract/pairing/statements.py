"""Each date with its label and everything that qualifies it: a statement."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.labels.phrases import (
    MOST_DATES_IN_A_RUN,
    DateGroup,
    LabelledPage,
    Line,
    Phrase,
    count_content,
)
from confcrawl.extract.labels.scores import EVENT, STRONG, Label, find_labels
from confcrawl.extract.pairing.headings import column_headers, headings_over, spanning_cells
from confcrawl.extract.pairing.owners import Owner, find_owners
from confcrawl.extract.pairing.round_names import round_names
from confcrawl.extract.pairing.structure import Structure
from confcrawl.lexicon.vocabulary import FULL_PAPERS, PAPERS, Vocabulary
from confcrawl.model.layout import Layout, Visibility
from confcrawl.model.schedule import DEADLINES, LONGEST_QUOTE
from confcrawl.text import length, terms

_LIST_GAP = 5  # lines without a date that end a list
_LONGEST_LIST = 60  # statements; bounds the work on a page that is all dates
_HEADER_TERMS = 8
_PARAGRAPH = 18  # terms
_LEAD_IN = 150  # characters
_SMALL_PRINT_TERMS = 20


@dataclass(eq=False)
class Statement:
    """One label and its dates. There are several dates where a deadline was moved."""

    runs: list[tuple[Line, DateGroup]]
    owner: Owner | None
    label: Label | None
    label_source: str  # the heading or column header that gave the label, if the owner did not
    own_texts: Sequence[str]  # the label, then what else stands in the same row, card or column
    headings: Sequence[str]  # nearest first
    visibility: Visibility
    qualifiers: tuple[str, ...] = ()  # the other cells of its row, and its column's header
    small_print: str = ""  # a line under it that labels nothing else
    list_number: int = 0
    is_sorted_by_cell: bool = False  # its table has a column for each row's track
    summary: str = ""  # the words to quote, for dates that follow from a rule and are not printed

    @property
    def kind(self) -> str:
        return self.label.kind if self.label else ""

    @property
    def own_text(self) -> str:
        return " | ".join(self.own_texts)

    @property
    def section(self) -> str:
        """The nearest heading that is not just its label."""
        return next((heading for heading in self.headings if heading != self.label_source), "")

    @property
    def lead_in(self) -> str:
        """What its sentence says before its label, as in "Posters are due 1 May; notification: 8 May"."""
        line, run = self.runs[0]
        return line.cluster.text[max(run.before.start - _LEAD_IN, 0) : run.before.start].rpartition(". ")[2]

    @property
    def line(self) -> Line:
        return self.runs[0][0]

    @property
    def dates(self) -> list[DateMark]:
        return [mark for _, run in self.runs for mark in run.dates]

    @property
    def is_prose(self) -> bool:
        return bool(self.owner and self.owner.phrase.is_prose)

    @property
    def is_told(self) -> bool:
        """In a sentence, or in a short clause of a long paragraph."""
        return self.is_prose or self.line.cluster.length > _PARAGRAPH * len(self.line.runs) ** 0.5

    @property
    def lines(self) -> list[Line]:
        """Those of its label and its dates, in the page's order."""
        found = [*(line for line, _ in self.runs), *([self.owner.line] if self.owner else [])]
        return sorted(found, key=lambda line: line.index)

    def run_of(self, mark: DateMark) -> tuple[Line, DateGroup]:
        """Find a mark's line and run. A derived mark, such as a period's end, is matched by position."""
        printed = [(entry, other) for entry in self.runs for other in entry[1].dates]
        alike = [
            (other is not mark, entry)
            for entry, other in printed
            if (other.start, other.end) == (mark.start, mark.end)
        ]
        return min(alike, key=lambda found: found[0])[1]

    def quote(self, mark: DateMark) -> str:
        if self.summary:
            return self.summary[:LONGEST_QUOTE]
        line, run = self.run_of(mark)
        # Without a label of its own, it is the earlier part of its sentence that says what the date is.
        start = run.before.start - len(self.lead_in) * (not self.label and run is self.runs[0][1])
        end = run.after.end
        if self.owner and self.owner.phrase is run.before and (len(line.runs) > 1 or run.after.is_prose):
            end = run.end
        elif self.owner and self.owner.phrase is run.after and len(line.runs) > 1:
            start = run.start
        pieces = [(line.index, line.cluster.printed[start:end])]
        if self.owner and self.owner.line is not line:
            pieces.append((self.owner.line.index, self.owner.phrase.printed))
        elif self.owner and self.owner.phrase.end < start:
            pieces = [(line.index, line.cluster.printed[self.owner.phrase.start : end])]
        text = " ".join([self.label_source, *(piece for _, piece in sorted(pieces))]).strip(" ,;|")
        return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"


@dataclass(frozen=True, eq=False)
class PairedPage:
    layout: Layout
    lines: Sequence[Line]
    statements: Sequence[Statement]

    @cached_property
    def body_size(self) -> float:
        return median(word.size for word in self.layout.words) if self.layout.words else 16

    def hides(self, line: Line) -> bool:
        return self.layout.blocks[line.cluster.block].visibility is Visibility.HIDDEN


def pair(pages: Iterable[LabelledPage], vocabulary: Vocabulary) -> list[PairedPage]:
    return [PairedPage(page.layout, page.lines, _statements(page, vocabulary)) for page in pages]


def _statements(page: LabelledPage, vocabulary: Vocabulary) -> list[Statement]:
    if not any(line.runs for line in page.lines):
        return []
    structure = Structure(page)
    columns = column_headers(structure)
    owners = find_owners(structure, columns, vocabulary)
    labelling = {owner.line for owner in owners.values() if owner.phrase.strength or owner.is_in_its_row}
    headings = headings_over(structure, labelling | {line for lines in columns.values() for line in lines})
    by_label: dict[tuple[Phrase | DateGroup, str], Statement] = {}
    for line in page.lines:
        for run in line.runs:
            owner = owners.get(run)
            headers = [*spanning_cells(structure, line), *columns.get(line, ())]
            column = " ".join(
                header.cluster.text for header in headers if not owner or header is not owner.line
            )
            # The columns "Date" and "Revised date" hold one deadline's old and new day.
            if vocabulary.versions.found(terms(column)) and not count_content(terms(column), vocabulary):
                column = ""
            key = (owner.phrase if owner else run, column)
            if key in by_label and _is_hidden(structure, line) != _is_hidden(structure, by_label[key].line):
                # Beside a date that is shown, a hidden one is a draft or a leftover, and no extension.
                if _is_hidden(structure, line):
                    continue
                del by_label[key]
            if key in by_label and len(by_label[key].runs) < MOST_DATES_IN_A_RUN:
                by_label[key].runs.append((line, run))
                continue
            key = (run, column) if key in by_label else key
            over = [
                heading.cluster.text for heading in headings[line] if not owner or heading is not owner.line
            ]
            tabs = [name for block in structure.ancestors(line) if (name := structure.blocks[block].name)]
            label, source = _label(run, owner, column, "".join(over[:1]), vocabulary)
            own_text = _own_text(line, run, owner, column)
            by_label[key] = Statement(
                [(line, run)],
                owner,
                label,
                source,
                own_text,
                [*over[:1], *tabs, *over[1:]],
                structure.visibility(line),
                (*_beside(owner), column * (source != column or _names_a_part(column, vocabulary))),
                _small_print(structure, line, owner, labelling),
            )
    return _number_lists(list(by_label.values()))


def _small_print(structure: Structure, line: Line, owner: Owner | None, labelling: Collection[Line]) -> str:
    last = max(line.index, owner.line.index if owner else 0)
    for below in structure.lines[last + 1 : last + 2]:
        is_plain = not (below.runs or below.is_link or below.cluster.bold or below in labelling)
        in_same_card = len(structure.dated_in(structure.common_span(line, below.index))) == 1
        if is_plain and in_same_card and below.cluster.length <= _SMALL_PRINT_TERMS:
            return below.cluster.text
    return ""


def _is_hidden(structure: Structure, line: Line) -> bool:
    return structure.visibility(line) is Visibility.HIDDEN


def _label(
    run: DateGroup, owner: Owner | None, column: str, heading: str, vocabulary: Vocabulary
) -> tuple[Label | None, str]:
    """A weak label, such as "Full papers", is completed by "Deadline:", its column or its heading."""
    own = owner.phrase.label if owner else None
    words = list(owner.phrase.terms) if owner and not owner.phrase.is_prose else []
    if run.before.is_filler and run.before.label:
        words += run.before.terms
        own = max(filter(None, [own, *find_labels(words, vocabulary)]), key=lambda label: label.score)
    if own and own.kind == EVENT and (over := _step_over(heading, vocabulary)):
        # Under "Camera-ready", the row "Main conference" says whose deadline a day is, but not a period.
        is_period = run.dates[0].last and owner and not owner.phrase.unlisted
        if is_period or length(words) <= 2:
            return (own, "") if is_period else (over, heading)
    # In the column "Notification", the row "Main conference" says whose deadline a day is.
    is_whose = own and own.kind == EVENT and not run.dates[0].last and _names_a_step(column, vocabulary)
    if is_whose:
        own, words = None, []
    if own and own.score >= STRONG:
        return own, ""
    if 0 < length(header := terms(column)) <= _HEADER_TERMS:
        both_ways = [*find_labels([*words, *header], vocabulary), *find_labels([*header, *words], vocabulary)]
        steps = [label for label in both_ways if label.kind != EVENT] or both_ways
        best = max(steps, key=lambda label: label.score, default=None)
        if best and (not own or best.score > own.score):
            own, words = best, [*words, *header]
            if best.score >= STRONG or not heading:
                return best, column
    source = column if own and own is not (owner.phrase.label if owner else None) else ""
    says_nothing = not own and not (owner and (owner.phrase.unlisted or owner.phrase.is_prose))
    completed = _completed_by_heading(words, heading, says_nothing, vocabulary)
    return (completed, heading) if completed else (own, source)


def _completed_by_heading(
    words: Sequence[str], heading: str, says_nothing: bool, vocabulary: Vocabulary
) -> Label | None:
    if length(header := terms(heading)) > _HEADER_TERMS:
        return None
    kinds = {label.kind for label in find_labels(header, vocabulary)} - {EVENT, "opening", "other"}
    for best in find_labels([*words, *header], vocabulary)[:1]:
        if best.kind in kinds and (best.score >= STRONG or (says_nothing and length(header) <= 2)):
            return best
    return None


def _names_a_step(header: str, vocabulary: Vocabulary) -> bool:
    return any(
        label.kind in DEADLINES and label.score > STRONG / 2
        for label in find_labels(terms(header), vocabulary)
    )


def _step_over(heading: str, vocabulary: Vocabulary) -> Label | None:
    found = find_labels(header, vocabulary) if length(header := terms(heading)) <= _HEADER_TERMS else []
    if found and found[0].kind not in (EVENT, "opening", "other") and found[0].score >= STRONG:
        return found[0]
    return None


def _names_a_part(column: str, vocabulary: Vocabulary) -> bool:
    """A header that names a round or a track, and not only a step."""
    tracks = set(vocabulary.tracks.found(terms(column))) - {PAPERS, FULL_PAPERS}
    return bool(tracks or round_names(terms(column), vocabulary))


def _own_text(line: Line, run: DateGroup, owner: Owner | None, column: str) -> list[str]:
    texts = [owner.phrase.text] if owner else []
    # A short remark on the date's other side qualifies it: "Deadline: 5 May (posters)".
    for phrase, is_outermost in ((run.before, run is line.runs[0]), (run.after, run is line.runs[-1])):
        if is_outermost and not (owner and owner.phrase is phrase) and length(phrase.terms) <= 6:
            texts.append(phrase.text)
    labels_next = owner and owner.phrase is run.after
    if run is not line.runs[-1] and not labels_next and length(terms(run.remark)) <= 3:
        texts.append(run.remark)
    texts += _beside(owner)
    return [text for text in (*texts, column) if terms(text)]


def _beside(owner: Owner | None) -> list[str]:
    others = [line for line in owner.beside if line is not owner.line] if owner else []
    return [line.cluster.text for line in others if line.cluster.length <= 10 and not line.is_menu]


def _number_lists(statements: list[Statement]) -> list[Statement]:
    """Statements that follow each other closely under the same heading are one list.

    In a table with a column for the track, each track's rows are a list, wherever they stand.
    """
    blocks: list[list[Statement]] = []
    for previous, statement in zip((None, *statements), statements, strict=False):
        if not (previous and _continues_list(previous, statement)):
            blocks.append([])
        blocks[-1].append(statement)
    numbers: dict[object, int] = {}
    sizes: Counter[object] = Counter()
    for n, block in enumerate(blocks):
        qualifiers = [s.qualifiers for s in block]
        repeats = Counter(qualifiers)
        is_split = sum(count > 1 for qualifier, count in repeats.items() if any(qualifier)) > 1
        for statement, qualifier in zip(block, qualifiers, strict=True):
            key = (n, qualifier * is_split)
            sizes[key] += 1
            statement.is_sorted_by_cell = is_split
            statement.list_number = numbers.setdefault((key, sizes[key] // _LONGEST_LIST), len(numbers))
    return statements


def _continues_list(previous: Statement, statement: Statement) -> bool:
    is_near = statement.line.index - previous.runs[-1][0].index <= _LIST_GAP
    return is_near and (
        statement.section == previous.section or statement.headings[:1] == previous.headings[:1]
    )
