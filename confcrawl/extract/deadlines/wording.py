"""Features of a statement's label, and of how the label relates to its date."""

import re
from dataclasses import dataclass

from confcrawl.extract.labels.phrases import Phrase, count_content
from confcrawl.extract.labels.scores import STRONG, find_labels
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.pairing.statements import Statement
from confcrawl.extract.subject.site import EditionPages
from confcrawl.extract.subject.words import OWN_NAME, masked
from confcrawl.lexicon.vocabulary import ANY_CLASS, FULL_PAPERS
from confcrawl.model.schedule import MAIN_TRACK, Field
from confcrawl.text import UNSPACED, Phrases, length, terms

_FILE = re.compile(r"\w\.(?:pdf|docx?|zip|tex)\b|\d ?[kKM]i?B\b")
_FAR_TERMS, _FAR_LINES = 6, 5
_SHORT_LINE = 20  # terms
_SHORT_HEADING = 5
_IMPLIED = 60  # the score of a step that only its sentence implies, as in "and closes on 1 May"
_ANY_STEP = 30  # a weight in [labels.any]
_NEAREST_WORDS = 12  # of a sentence, to its date


@dataclass(frozen=True)
class Wording:
    """What a label's words say, regardless of where it stands."""

    keyword: str  # the class that the keyword lists give it, if any
    score: int  # the label's score in those lists
    also_named: frozenset[str] = frozenset()  # every class that has a word in it
    words: tuple[str, ...] = ()
    small_print: tuple[str, ...] = ()  # the words of the rest of its row or card
    named_in_small_print: frozenset[str] = frozenset()
    named_in_heading: frozenset[str] = frozenset()
    completed_as: str = ""  # the class that the small print gives a label as vague as "Submission deadline"
    qualifier: str = ""  # a word that may name its track, such as "short"
    unlisted: float = 0  # from 0 to 1: how many of its words are in no list
    is_for_something_else: bool = False
    is_lesser_form: bool = False
    is_prose: bool = False
    is_a_call: bool = False  # it is a call's name, such as "Call for talks"
    is_about_money: bool = False

    @property
    def is_clear(self) -> bool:
        """True for "Submission", but not for "Submission template available"."""
        return self.score >= STRONG or not (self.unlisted or self.is_prose)


def wording_of(statement: Statement, keyword: str, site: EditionPages) -> Wording:
    vocabulary, acronym = site.vocabulary, site.subject.acronym
    phrase = statement.owner.phrase if statement.owner else None
    label = f"{statement.label_source} {phrase.text if phrase else ''}"
    words = masked(label, acronym, vocabulary)
    date_is_first = phrase is statement.runs[0][1].after
    rest = " ".join([*statement.own_texts[bool(phrase) :], statement.small_print])
    is_vague = keyword == Field.PAPER and not vocabulary.tracks.found(terms(label)) and not statement.is_prose
    completed = find_labels(terms(rest), vocabulary) if is_vague else []
    heading = "".join(statement.headings[:1])
    is_short_heading = length(terms(heading)) <= _SHORT_HEADING
    return Wording(
        keyword=keyword,
        score=statement.label.score if statement.label else _IMPLIED * bool(keyword),
        also_named=clearly_named(label, site),
        words=words[:_NEAREST_WORDS] if date_is_first else words[-_NEAREST_WORDS:],
        small_print=masked(rest, acronym, vocabulary)[:_NEAREST_WORDS],
        named_in_small_print=clearly_named(rest, site),
        named_in_heading=clearly_named(heading, site) if is_short_heading else frozenset(),
        completed_as=completed[0].kind if completed and completed[0].score > STRONG else "",
        qualifier=_qualifier(phrase, site) if phrase and not statement.is_prose else "",
        unlisted=0 if statement.is_prose or not phrase else min(phrase.unlisted, 4) / 4,
        is_for_something_else=bool(
            phrase
            and not statement.label_source
            and not heading.endswith(":")
            and _is_for_something_else(phrase, site)
        ),
        is_prose=statement.is_prose,
        is_a_call=bool(vocabulary.calls.found(terms(label))),
        is_about_money=bool(vocabulary.money.found(terms(label)) or vocabulary.early.found(terms(label))),
        is_lesser_form=bool(phrase and vocabulary.lesser_forms.found(phrase.terms)),
    )


def _qualifier(phrase: Phrase, site: EditionPages) -> str:
    """Return the label's first word, or a word in brackets, unless it is one that any label may have."""
    vocabulary, (outside, _, inside) = site.vocabulary, phrase.text.partition("(")
    lead, remark = (masked(text, site.subject.acronym, vocabulary) for text in (outside, inside))
    if {MAIN_TRACK, FULL_PAPERS} & {*vocabulary.tracks.found([*lead, *remark])}:
        lead, remark = tuple(word for word in lead[:1] if word not in vocabulary.label_words), ()
    words = [*[word for word in lead if word != OWN_NAME][:1], *remark]
    is_own = site.subject.own_tracks.intersection
    others = (w for w in words if not (w in vocabulary.plain_words or w == OWN_NAME or UNSPACED.match(w)))
    return next((word for word in others if not is_own(vocabulary.tracks.found([word]))), "")


def clearly_named(text: str, site: EditionPages) -> frozenset[str]:
    """Return the classes that the text names, ignoring generic words such as "deadline"."""
    hits = site.vocabulary.labels.found(terms(text))
    clear = (weights for weights in hits if ANY_CLASS not in weights or weights[ANY_CLASS].weight < _ANY_STEP)
    return frozenset(kind for weights in clear for kind, word in weights.items() if word.is_own)


def setting_features(statement: Statement, site: EditionPages) -> Features:
    """The evidence that the label is about this date, and that the date is a deadline."""
    context, owner, (line, run) = site.contexts[statement], statement.owner, statement.runs[0]
    vocabulary, phrase, is_prose = site.vocabulary, owner.phrase if owner else None, statement.is_prose
    label_follows = bool(owner and (phrase is run.after or owner.line.index > line.index))
    around = terms(" ".join(each.text.partition("(")[0] for each in (run.before, run.after, phrase) if each))
    reports = vocabulary.news.found(around) or vocabulary.extension.found(around)
    says_due = run.is_due or bool(
        vocabulary.due.found(run.before.terms[-4:] if is_prose else run.before.terms)
    )
    is_subject = bool(says_due and phrase and phrase.label and phrase.label.start == 0)
    label_follows = label_follows and not (run.is_due or run.before.label)
    # A news item begins with its stamp; a later date in it, after "until", is a deadline.
    may_be_stamp = label_follows and not (says_due and run is not line.runs[0])
    is_news = may_be_stamp and bool(
        context.under_news_heading or (reports and not context.under_dates_heading)
    )
    return named(
        "step",
        label_from_heading=statement.label_source in statement.headings,
        only_says_deadline=not (phrase and phrase.strength) and not statement.label_source,
        in_prose=is_prose,
        far_from_label=bool(
            owner
            and (
                owner.distance > _FAR_LINES
                or (is_prose and not is_subject and owner.phrase.distance > _FAR_TERMS * (1 + says_due))
            )
        ),
        label_after_date_in_prose=is_prose and label_follows,
        says_due=says_due and not may_be_stamp,
        under_dates_heading=context.under_dates_heading,
        news=is_news,
        under_news_heading=context.under_news_heading and not is_news,
        says_extended=(not may_be_stamp and _says_extended(statement, site))
        or dates_are_called(statement, vocabulary.extension, site),
        says_original=not is_prose and bool(phrase and vocabulary.original.found(phrase.terms)),
        says_earlier=bool(vocabulary.brought_forward.found(around)),
        stamp=not says_due and _is_a_stamp(statement, site),
        in_a_question=line.cluster.text[run.end : run.end + 1] == "?",
    )


def _is_a_stamp(statement: Statement, site: EditionPages) -> bool:
    """Whether the date is a timestamp, as in "(updated 3 May)" and "form.pdf 3 May 2027 120 kB"."""
    (line, run), stamps = statement.runs[0], site.vocabulary.stamps
    if len(statement.dates) > 1 or site.vocabulary.due.found(terms(statement.own_text)):
        return False
    # In "Papers (updated): 3 May" the word is about the deadline.
    lead = line.cluster.text[run.before.start : run.start].rstrip()
    is_marked = (
        not lead.endswith(")")
        and "):" not in lead[-3:]
        and stamps.ending([w for w in run.before.terms if not w.isdecimal()])
    )
    is_aside = lead.count("(") > lead.count(")") or not lead.endswith(":")
    return bool(is_marked and is_aside) or bool(_FILE.search(" ".join(statement.own_texts)))


def _is_for_something_else(phrase: Phrase, site: EditionPages) -> bool:
    """True for "Deadline for souvenirs": the label is only "deadline", and its other words are unknown."""
    label = phrase.label
    if not label or label.score >= STRONG or phrase.is_prose or not phrase.unlisted:
        return False
    return not count_content(phrase.terms[label.start : label.end], site.vocabulary)


def dates_are_called(statement: Statement, adjectives: Phrases[bool], site: EditionPages) -> bool:
    """Whether the heading calls the dates one of `adjectives`, as in "Original schedule"."""
    over = (terms(text.partition("(")[0]) for text in (statement.label_source, *statement.headings[:1]))
    return any(
        length(words) <= 3
        and adjectives.found([word for word in words if not site.vocabulary.moved_from.found([word])])
        and site.vocabulary.dates_heading.found(words)
        for words in over
    )


def _says_extended(statement: Statement, site: EditionPages) -> bool:
    before, vocabulary = statement.runs[0][1].before, site.vocabulary
    # "The deadlines are extended: abstracts 1 May, papers 8 May."
    lead_in = terms(statement.lead_in.rpartition(":")[0])
    if vocabulary.extended_to.ending(before.terms) or vocabulary.extension.found(lead_in):
        return True
    spans = (
        line.cluster.terms
        if len(line.runs) == 1 and line.cluster.length <= _SHORT_LINE
        else line.cluster.terms_in(run.before.start, run.after.end)
        for line, run in statement.runs
    )
    label = statement.owner.phrase.terms if statement.owner else ()
    return any(site.vocabulary.extension.found(words) for words in (label, *spans))
