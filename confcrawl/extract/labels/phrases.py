"""Each cluster is cut into runs of dates and the phrases around them, which are labelled."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from confcrawl.extract.dates.marking import MarkedPage
from confcrawl.extract.dates.reader import DateMark
from confcrawl.extract.labels.scores import EVENT, STRONG, Label, find_labels
from confcrawl.extract.lines.clusters import Cluster
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.geometry import share_a_row
from confcrawl.model.layout import Layout
from confcrawl.model.schedule import DEADLINES, SUBMISSIONS
from confcrawl.text import length, terms

SENTENCE_END = re.compile(
    r"(?<=[^\W\d_]{2}|\d\d|.\))[.!?]\s+(?=[^a-z\d(])|^\)?[.!?]\s|[;|•。]|(?<=[\u3041-\u9fff]),"
)
MOST_DATES_IN_A_RUN = 12

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_REMARK = re.compile(r"\s?\([^()]*\)")
_LABEL_ENDS = re.compile(r"[^()]{0,30}\)\s?:")
_NEW_SENTENCE = re.compile(r"[.!] [A-Z][a-z]+ (?:[a-z]+ )*$")
_MENU_SEPARATOR = re.compile(r"\s[|·•]\s")
# A label of these classes with a lower score may only name something that is due with the paper.
_ENCLOSURES = {"supplementary": 1000, "registration": 1000, "other": 300}
_MENU_ENTRIES = 3
_PROSE_TERMS = 12  # a longer phrase is a sentence
_REACH_LINES = 12  # from a date; further lines are not scored, for speed
_TIME_TERMS = 6  # the most terms that a time of day may take between a date and the word for "by"
_REACH = 240  # characters from a date within which its label can stand


@dataclass(eq=False, slots=True)
class Phrase:
    cluster: Cluster
    start: int
    end: int
    terms: Sequence[str]
    is_filler: bool  # nothing but "extended to", "23:59 AoE" and the like
    label: Label | None = None
    distance: int = 0  # terms between the label and the date
    unlisted: int = 0  # terms that are in no list

    @property
    def text(self) -> str:
        return self.cluster.text[self.start : self.end]

    @property
    def printed(self) -> str:
        return self.cluster.printed[self.start : self.end]

    @property
    def is_prose(self) -> bool:
        return (
            length(self.terms) > _PROSE_TERMS and length(terms(_BRACKETS.sub("", self.text))) > _PROSE_TERMS
        )

    @property
    def strength(self) -> int:
        """0 without a label, 1 with a weak one, 2 with a strong one."""
        return 0 if self.is_filler or not self.label else 1 + (self.label.score >= STRONG)


@dataclass(eq=False, slots=True)
class DateGroup:
    """Dates with only filler between them: "~~1 May~~ extended to 8 May"."""

    dates: list[DateMark]
    before: Phrase
    after: Phrase
    is_due: bool = False  # a word for "by" follows it, as in languages that put the verb last
    shared: Phrase | None = None  # the line's shared label, refined by this date's remark

    @property
    def remark(self) -> str:
        """What stands in brackets right after it."""
        return match[0] if (match := _REMARK.match(self.after.text)) else ""

    @property
    def start(self) -> int:
        return self.dates[0].start

    @property
    def end(self) -> int:
        return max(mark.end for mark in self.dates)


@dataclass(eq=False, slots=True)
class Line:
    index: int
    cluster: Cluster
    runs: list[DateGroup] = field(default_factory=list)
    phrase: Phrase | None = None  # the whole line, if it has no date
    is_link: bool = False  # every word is in a link
    is_menu: bool = False  # several links or entries in a row, which label nothing

    @property
    def is_bare(self) -> bool:
        """It has dates, and nothing that says what they are."""
        return bool(self.runs) and all(run.before.is_filler and run.after.is_filler for run in self.runs)

    @property
    def has_words(self) -> bool:
        return not (self.phrase.is_filler if self.phrase else self.is_bare)

    def is_level_with(self, other: "Line") -> bool:
        return share_a_row(self.cluster.box, other.cluster.box)


@dataclass(frozen=True)
class LabelledPage:
    layout: Layout
    lines: Sequence[Line]


def score_labels(pages: Iterable[MarkedPage], vocabulary: Vocabulary) -> list[LabelledPage]:
    return [LabelledPage(page.layout, _lines(page, vocabulary)) for page in pages]


def _lines(page: MarkedPage, vocabulary: Vocabulary) -> list[Line]:
    linked = {word: link.start for link in page.layout.links for word in range(link.start, link.end)}
    near_a_date = {
        n for at, dates in enumerate(page.dates) if dates for n in range(at - _REACH_LINES, at + _REACH_LINES)
    }
    lines = [
        _line(n, cluster, dates, vocabulary) if n in near_a_date else _unlabelled_line(n, cluster, vocabulary)
        for n, (cluster, dates) in enumerate(zip(page.clusters, page.dates, strict=True))
    ]
    for line in lines:
        words = enumerate(line.cluster.words, line.cluster.first_word)
        line.is_link = all(n in linked or not word.text[0].isalnum() for n, word in words)
        if line.is_link:
            first = line.cluster.first_word
            entries = len({linked[n] for n in range(first, first + len(line.cluster.words)) if n in linked})
        else:
            entries = len(_MENU_SEPARATOR.findall(line.cluster.text))
        if line.phrase and entries >= _MENU_ENTRIES and line.cluster.length <= 4 * entries:
            line.is_menu, line.phrase.label = True, None
    return lines


def _unlabelled_line(index: int, cluster: Cluster, vocabulary: Vocabulary) -> Line:
    is_filler = cluster.length <= _PROSE_TERMS and not count_content(cluster.terms, vocabulary)
    return Line(index, cluster, phrase=Phrase(cluster, 0, len(cluster.text), cluster.terms, is_filler))


def _line(index: int, cluster: Cluster, dates: Sequence[DateMark], vocabulary: Vocabulary) -> Line:
    line_end = len(cluster.text)
    previous_ends = [0, *(mark.end for mark in dates)]
    dates = [
        mark
        for mark, end in zip(dates, previous_ends, strict=False)
        if not _is_an_aside(cluster.text[end : mark.start], vocabulary)
        if mark is dates[-1] or not _is_within_the_label(cluster.text, mark)
    ]
    if not dates:
        # A paragraph labels what follows it only by its last sentence.
        return Line(index, cluster, phrase=_phrase_before(cluster, 0, line_end, vocabulary))
    groups = [[dates[0]]]
    for mark in dates[1:]:
        between = cluster.text[groups[-1][-1].end : mark.start]
        if groups[-1][-1].struck:  # a remark in brackets does not separate it from its successor
            between = _BRACKETS.sub("", between)
        # "Due by 1 May. On 8 May authors get their reviews", but not "1 May. Extended to 8 May".
        is_new_sentence = _NEW_SENTENCE.search(between) and not vocabulary.extension.found(terms(between))
        # Between a struck date and its successor, one unknown word can only mean "moved".
        is_successor = (
            groups[-1][-1].struck and not mark.struck and not find_labels(terms(between), vocabulary)
        )
        if (
            count_content(terms(between), vocabulary) > is_successor
            or is_new_sentence
            or len(groups[-1]) == MOST_DATES_IN_A_RUN
        ):
            groups.append([])
        groups[-1].append(mark)
    starts = [*(group[0].start for group in groups), line_end]
    ends = [0, *(max(mark.end for mark in group) for group in groups)]
    # A remark in brackets is about the date before it, and is no part of the next one's label.
    resumes = [
        remark.end() if end and (remark := _REMARK.match(cluster.text, end, start)) else end
        for end, start in zip(ends, starts, strict=True)
    ]
    runs = [
        DateGroup(
            group,
            _phrase_before(cluster, resumes[n], starts[n], vocabulary),
            _phrase_after(cluster, ends[n + 1], starts[n + 1], vocabulary),
        )
        for n, group in enumerate(groups)
    ]
    for run in runs:
        run.is_due = bool(vocabulary.due_after.found(run.after.terms[:_TIME_TERMS]))
    _share_label(runs, vocabulary)
    return Line(index, cluster, runs)


def _is_an_aside(before: str, vocabulary: Vocabulary) -> bool:
    """Whether the next date is an old one in brackets, as in "8 May: papers due (was 1 May)"."""
    label, bracket, remark = before.rpartition("(")
    if not bracket or ")" in remark or not vocabulary.formerly.ending(terms(remark)):
        return False
    is_start = vocabulary.starting.covers(terms(remark))  # "Registration (from 1 May)"
    return not is_start and bool(count_content(terms(label), vocabulary))


def _is_within_the_label(text: str, mark: DateMark) -> bool:
    """Whether the date is inside a label, as 1 May is in "Papers (if registered by 1 May): 8 May"."""
    label, bracket, remark = text[max(mark.start - _REACH, 0) : mark.start].rpartition("(")
    return bool(label and bracket and ")" not in remark and _LABEL_ENDS.match(text, mark.end))


def _share_label(runs: Sequence[DateGroup], vocabulary: Vocabulary) -> None:
    """Share one label among several dates, as in "Deadlines: 1 May (abstracts) and 8 May (papers)"."""
    lead, later = runs[0].before, runs[1:]
    has_remarks = all(run.remark for run in runs)
    if later and lead.strength and has_remarks and all(run.before.is_filler for run in later):
        for run in runs:
            narrowed = find_labels([*terms(run.remark), *lead.terms], vocabulary)
            run.shared = replace(lead, label=narrowed[0] if narrowed and not lead.is_prose else lead.label)


def _phrase_before(cluster: Cluster, start: int, end: int, vocabulary: Vocabulary) -> Phrase:
    start = max(start, end - _REACH)
    for sentence_end in reversed(list(SENTENCE_END.finditer(cluster.text[start:end]))):
        if count_content(cluster.terms_in(start + sentence_end.end(), end), vocabulary):
            start += sentence_end.end()
            break
    colon = cluster.text.rfind(":", start, end) + 1
    if (
        colon > start
        and length(cluster.terms_in(start, colon)) > _PROSE_TERMS / 2
        and cluster.text[colon:end].startswith(" ")
    ):
        label = _phrase(cluster, colon, end, vocabulary, date_follows=True)
        if label.strength and not label.unlisted:  # "The deadlines are extended by a week: abstracts"
            return label
    return _phrase(cluster, start, end, vocabulary, date_follows=True)


def _phrase_after(cluster: Cluster, start: int, end: int, vocabulary: Vocabulary) -> Phrase:
    end = min(end, start + _REACH)
    for sentence_end in SENTENCE_END.finditer(cluster.text[start:end]):
        stop = start + sentence_end.start()
        if sentence_end[0] != "|" or count_content(cluster.terms_in(start, stop), vocabulary):
            end = stop
            break
    return _phrase(cluster, start, end, vocabulary, date_follows=False)


def _phrase(cluster: Cluster, start: int, end: int, vocabulary: Vocabulary, date_follows: bool) -> Phrase:
    words = cluster.terms_in(start, end)
    phrase = Phrase(cluster, start, end, words, is_filler=not count_content(words, vocabulary))
    labels = find_labels(words, vocabulary)
    if not labels:
        return phrase
    if "(" in phrase.text or "[" in phrase.text:
        # What is in brackets only explains: "Paper deadline (abstracts a week earlier)".
        outside = terms(_BRACKETS.sub("", phrase.text))
        if (found := find_labels(outside, vocabulary)) and found[0].score >= STRONG:
            words, labels = outside, found

    if labels[0].kind in _ENCLOSURES and labels[0].score < _ENCLOSURES[labels[0].kind]:
        labels = _before_the_enclosures(phrase, vocabulary) or labels

    def distance(label: Label) -> int:
        return round(length(words[label.end :] if date_follows else words[: label.start]))

    # In "Main conference paper submission" the event only says whose deadline it is.
    best = phrase.label = labels[0]
    if best.kind == EVENT and labels[1:]:
        step = labels[1]
        if step.score >= STRONG and step.start >= best.end and length(words[best.end : step.start]) <= 1:
            phrase.label = step
    if length(words) > _PROSE_TERMS:
        phrase.label = min([label for label in labels if label.score >= STRONG] or labels, key=distance)
    phrase.distance = distance(phrase.label)
    phrase.unlisted = _count_unlisted(words, vocabulary)
    return phrase


def _before_the_enclosures(phrase: Phrase, vocabulary: Vocabulary) -> list[Label]:
    """Label only the main item in "Papers, with any video" and "Upload the paper and declare conflicts"."""
    words = terms(phrase.text.partition(",")[0])
    joints = [n for n, word in enumerate(words) if word in vocabulary.conjunctions]
    end = min([*joints, *(start for start, _, _ in vocabulary.track_asides.scan(words)), len(words)])
    labels = find_labels(words[:end], vocabulary)
    if joints and labels and labels[0].kind == "registration" and not phrase.is_prose:
        # In "Registration and submission of papers" it is the submission that an author must not miss.
        rest = [label for label in find_labels(words[joints[0] :], vocabulary)[:1] if label.score >= STRONG]
        shifted = (each._replace(start=each.start + joints[0], end=each.end + joints[0]) for each in rest)
        return [label for label in shifted if label.kind in SUBMISSIONS]
    return labels if labels and labels[0].kind in DEADLINES else []


def count_content(words: Sequence[str], vocabulary: Vocabulary) -> int:
    fillers = sum(end - start for start, end, _ in vocabulary.filler.scan(words))
    return len(words) - fillers - sum(map(str.isdecimal, words))


def _count_unlisted(words: Sequence[str], vocabulary: Vocabulary) -> int:
    return round(
        length([word for word in words if word not in vocabulary.label_words and not word.isdecimal()])
    )
