"""The evidence in a statement's own words and surroundings that it gives a main deadline."""

from confcrawl.base.text import Phrases, length, terms
from confcrawl.extract.labels.phrases import Phrase, count_content
from confcrawl.extract.labels.scores import STRONG
from confcrawl.extract.linear_model import Features, named
from confcrawl.extract.pairing.statements import Statement
from confcrawl.extract.subject.context import is_other_track
from confcrawl.extract.subject.site import Site
from confcrawl.lexicon.vocabulary import ANY_TRACK
from confcrawl.model.layout import Visibility
from confcrawl.model.schedule import MAIN_TRACK

_FAR_TERMS, _FAR_LINES = 6, 5
_SHORT_LINE = 20  # terms


def wording_features(statement: Statement, site: Site) -> Features:
    context, owner, (line, run) = site.contexts[statement], statement.owner, statement.runs[0]
    vocabulary, phrase = site.vocabulary, owner.phrase if owner else None
    is_prose = bool(phrase and phrase.is_prose)
    label_follows = bool(owner and (phrase is run.after or owner.line.index > line.index))
    around = [*run.before.terms, *run.after.terms, *(phrase.terms if phrase else ())]
    reports = vocabulary.news.found(around) or vocabulary.extension.found(around)
    says_due = run.is_due or bool(
        vocabulary.due.found(run.before.terms[-4:] if is_prose else run.before.terms)
    )
    is_subject = bool(says_due and phrase and phrase.label and phrase.label.start == 0)
    label_follows = label_follows and not run.is_due
    # A news item begins with its stamp; a later date in it, after "until", is a deadline.
    may_be_stamp = label_follows and not (says_due and run is not line.runs[0])
    says_extended = not may_be_stamp and _says_extended(statement, site)
    is_main = context.track == MAIN_TRACK
    return named(
        "deadline",
        strong_label=bool(statement.label and statement.label.score >= STRONG),
        label_from_heading=statement.label_source in statement.headings,
        only_says_deadline=not (phrase and phrase.strength) and not statement.label_source,
        unlisted_words=0 if is_prose or not phrase else min(phrase.unlisted, 4) / 4,
        deadline_for_something_else=bool(
            phrase and not statement.label_source and _is_for_something_else(phrase, site)
        ),
        lesser_form=bool(phrase and vocabulary.lesser_forms.found(phrase.terms)),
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
        main_track=is_main or (not context.track and context.page_track == MAIN_TRACK),
        other_track=is_other_track(context.track),
        other_track_page=is_other_track(context.page_track) and not is_main,
        unlisted_track=ANY_TRACK in (context.track, context.page_track) and not is_main,
        this_conference=context.conference > 0,
        other_conference=context.conference < 0,
        under_other_edition=context.under_other_edition,
        in_main_call=context.in_main_call and not context.track,
        original_schedule=any(_calls_the_dates(text, vocabulary.formerly, site) for text in _over(statement)),
        other_year=context.other_year,
        news=may_be_stamp
        and (context.under_news_heading or (bool(reports) and not context.under_dates_heading)),
        hidden=statement.visibility is Visibility.HIDDEN,
        extension=says_extended,
    )


def _is_for_something_else(phrase: Phrase, site: Site) -> bool:
    """As "Deadline for souvenirs" is: its label is only "deadline", and its other words are unknown."""
    label = phrase.label
    if not label or label.score >= STRONG or phrase.is_prose or not phrase.unlisted:
        return False
    return not count_content(phrase.terms[label.start : label.end], site.vocabulary)


def _over(statement: Statement) -> list[str]:
    return [*statement.qualifiers[-1:], statement.label_source, *statement.headings[:1]]


def _calls_the_dates(text: str, adjectives: Phrases[bool], site: Site) -> bool:
    """As the heading "Original schedule" does, or the column "Revised date"."""
    words = terms(text)
    return length(words) <= 3 and bool(adjectives.found(words) and site.vocabulary.dates_heading.found(words))


def _says_extended(statement: Statement, site: Site) -> bool:
    if any(_calls_the_dates(text, site.vocabulary.extension, site) for text in _over(statement)):
        return True
    spans = (
        line.cluster.terms
        if len(line.runs) == 1 and line.cluster.length <= _SHORT_LINE
        else line.cluster.terms_in(run.before.start, run.after.end)
        for line, run in statement.runs
    )
    label = statement.owner.phrase.terms if statement.owner else ()
    return any(site.vocabulary.extension.found(words) for words in (label, *spans))
