"""Step 4: each date with its label and everything that qualifies it: a statement."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from confcrawl.extract.date_reader import DateMark
from confcrawl.extract.headings import column_headers, headings_over
from confcrawl.extract.label_scores import STRONG, Label, find_labels
from confcrawl.extract.labels import LabelledPage, Line, Phrase, Run
from confcrawl.extract.owners import Owner, find_owners
from confcrawl.extract.structure import Structure
from confcrawl.layout import Layout, Visibility
from confcrawl.text import terms
from confcrawl.vocabulary import Vocabulary

_LIST_GAP = 5  # lines without a date that end a list
_QUOTE_LENGTH = 300


@dataclass(eq=False)
class Statement:
    """One label and its dates. There are several dates where a deadline was moved."""

    runs: list[tuple[Line, Run]]
    owner: Owner | None
    label: Label | None
    label_source: str  # the heading or column header that gave the label, if the owner did not
    own_text: str  # the label and what else stands in the same row, card or column
    headings: Sequence[str]  # nearest first
    visibility: Visibility
    list_number: int = 0

    @property
    def kind(self) -> str:
        return self.label.kind if self.label else ""

    @property
    def line(self) -> Line:
        return self.runs[0][0]

    @property
    def dates(self) -> list[DateMark]:
        return [mark for _, run in self.runs for mark in run.dates]

    def quote(self, mark: DateMark) -> str:
        line, run = next(entry for entry in self.runs if mark in entry[1].dates)
        start, end = run.before.start, run.after.end
        if self.owner and self.owner.phrase is run.before and (len(line.runs) > 1 or run.after.is_prose):
            end = run.end
        elif self.owner and self.owner.phrase is run.after and len(line.runs) > 1:
            start = run.start
        pieces = [(line.index, line.cluster.text[start:end])]
        if self.owner and self.owner.line is not line:
            pieces.append((self.owner.line.index, self.owner.phrase.text))
        text = " ".join([self.label_source, *(piece for _, piece in sorted(pieces))]).strip(" ,;|")
        return text if len(text) <= _QUOTE_LENGTH else f"{text[: _QUOTE_LENGTH - 1]}…"


@dataclass(frozen=True)
class PairedPage:
    layout: Layout
    lines: Sequence[Line]
    statements: list[Statement] = field(default_factory=list)


def pair(pages: Iterable[LabelledPage], vocabulary: Vocabulary) -> list[PairedPage]:
    return [PairedPage(page.layout, page.lines, _statements(page, vocabulary)) for page in pages]


def _statements(page: LabelledPage, vocabulary: Vocabulary) -> list[Statement]:
    if not any(line.runs for line in page.lines):
        return []
    structure = Structure(page)
    owners = find_owners(structure)
    columns = column_headers(structure)
    labelling = {owner.line for owner in owners.values() if owner.phrase.strength}
    headings = headings_over(structure, labelling)
    by_label: dict[tuple[Phrase | Run, str], Statement] = {}
    for line in page.lines:
        for run in line.runs:
            owner = owners.get(run)
            column = " ".join(header.cluster.text for header in columns.get(line, ()) if header.has_words)
            key = (owner.phrase if owner else run, column)
            if key in by_label:
                by_label[key].runs.append((line, run))
                continue
            over = [heading.cluster.text for heading in headings[line] if not owner or heading is not owner.line]
            tabs = [name for block in structure.ancestors(line) if (name := structure.blocks[block].name)]
            label, source = _label(run, owner, column, over[:1], vocabulary)
            own_text = _own_text(line, run, owner, column)
            by_label[key] = Statement(
                [(line, run)], owner, label, source, own_text, [*over[:1], *tabs, *over[1:]], structure.visibility(line)
            )
    return _number_lists(list(by_label.values()))


def _label(
    run: Run, owner: Owner | None, column: str, heading: Sequence[str], vocabulary: Vocabulary
) -> tuple[Label | None, str]:
    """A weak label, such as "Full papers", is completed by "Deadline:" or by what stands over it."""
    own = owner.phrase.label if owner else None
    if owner and owner.phrase.strength == 2 and not column:
        return own, ""
    words = list(owner.phrase.terms) if owner and not owner.phrase.is_prose else []
    if run.before.is_filler:
        words += run.before.terms
    for source in (column, "", *heading):
        if own and own.score >= STRONG and source != column:
            break
        found = find_labels([*words, *terms(source)], vocabulary)
        overrules = found and found[0].score >= STRONG and (not own or own.score < STRONG or found[0].kind != own.kind)
        if overrules and (not source or _names_a_step(source, vocabulary)):
            return found[0], source
    return own or next(iter(find_labels(words, vocabulary)), None), ""


def _names_a_step(heading: str, vocabulary: Vocabulary) -> bool:
    words = terms(heading)
    return len(words) <= 8 and bool(find_labels(words, vocabulary))


def _own_text(line: Line, run: Run, owner: Owner | None, column: str) -> str:
    texts = [owner.phrase.text] if owner else []
    # A short remark on the date's other side qualifies it: "Deadline: 5 May (posters)".
    for phrase, is_outermost in ((run.before, run is line.runs[0]), (run.after, run is line.runs[-1])):
        if is_outermost and not (owner and owner.phrase is phrase) and len(phrase.terms) <= 6:
            texts.append(phrase.text)
    if owner:
        texts += [o.cluster.text for o in owner.beside if o is not owner.line and len(o.cluster.terms) <= 10]
    return " | ".join(filter(None, [*texts, column]))


def _number_lists(statements: list[Statement]) -> list[Statement]:
    """Statements that follow each other closely under the same heading are one list."""
    for previous, statement in zip(statements, statements[1:], strict=False):
        near = statement.line.index - previous.runs[-1][0].index <= _LIST_GAP
        same_list = near and statement.headings == previous.headings
        statement.list_number = previous.list_number + (not same_list)
    return statements
