"""Notices that the whole event is cancelled or postponed.

A site cancels many other things: a workshop, a dinner, an earlier year, the meeting in person. So a sentence
counts only if every word between the verb and the event's name is a known linking word.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from confcrawl.extract.labels.phrases import SENTENCE_END, Line
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.extract.subject.identity import entry_of, other_names
from confcrawl.extract.subject.naming import is_other_track
from confcrawl.extract.subject.site import EditionPages
from confcrawl.lexicon.vocabulary import FULL_PAPERS, PAPERS
from confcrawl.model.layout import Role
from confcrawl.model.names import acronym_pattern, edition_years, full_year, years_in
from confcrawl.model.schedule import CANCELLED, LONGEST_QUOTE, MAIN_TRACK
from confcrawl.text import TERM, compact, fold, stem, terms

# These stand for the acronym with the edition's year, for the acronym alone, and for "the conference".
_EDITION, _SERIES, _KIND = "qqedition", "qqserie", "qqkind"
_BREAKS = {*",:()[]|!–—-*"}
_TOKEN = re.compile(rf"{TERM.pattern}|[,:()\[\]|!–—*]|(?<= )-(?= )")
_ASIDE = re.compile(r"\((?![^()]*qq)[^()]*\)")
_APPOSITION = re.compile(r"(?<=qqedition|..qqserie|...qqkind) *, [^.]{0,150},")
_PLANNED = re.compile(
    r"(?<=qqedition|..qqserie|...qqkind) +(?:\w+ )?(?:planned|scheduled) [^.]{0,100}?(?= (?:is|has|will)\b)"
)
_FULL_NAME = re.compile(r"(?<=qqkind) (?:on|of|for) [^.]{3,100}?(?= (?:is|has|was|will)\b)")
_LIST_LINES = 8
_HEADLINES, _HEADLINE_TERMS, _LONGEST_LINE = 4, 25, 400


class Notice(NamedTuple):
    status: str
    quote: str
    page: str
    line: Line | None
    rest: Sequence[str]  # the terms after its verb


def find_notices(site: EditionPages) -> list[Notice]:
    reader, entry = _Reader(site), entry_of(site.pages)
    return [notice for page in site.pages for notice in reader.on(page, page in (entry, site.pages[0]))]


class _Reader:
    def __init__(self, site: EditionPages) -> None:
        self._subject, self._vocabulary, self._words = site.subject, site.vocabulary, site.vocabulary.notices
        entry = entry_of(site.pages)
        top = (
            line.cluster.text
            for line in entry.lines[:_HEADLINES]
            if not self._words.verbs.scan(line.cluster.terms)
        )
        self._heading = compact(" ".join([entry.layout.title, *top]))

    def on(self, page: PairedPage, is_entry: bool) -> Iterator[Notice]:
        url, title = page.layout.url, page.layout.title
        if is_entry and (status := self._headline(title)):
            yield Notice(status, title[:LONGEST_QUOTE], url, None, ())
        top = [line for line in page.lines if not line.is_link][:_HEADLINES] if is_entry else []
        for line in page.lines:
            cluster = line.cluster
            if (
                not self._words.verbs.scan(cluster.terms)
                or cluster.length > _LONGEST_LINE
                or page.hides(line)
            ):
                continue
            if sum(word.struck for word in cluster.words) > len(cluster.words) / 2:
                continue
            if self._is_in_a_list_of_cases(page, line):
                continue
            above = " ".join(
                each.cluster.text[:200] for each in page.lines[max(line.index - 2, 0) : line.index]
            )
            is_online = any(map(self._moves_online, page.lines[line.index : line.index + 2]))
            ends = [0, *(match.end() for match in SENTENCE_END.finditer(cluster.text)), len(cluster.text)]
            for start, end in pairwise(ends):
                context = f"{above} {cluster.text[:start]}"
                status, rest = self._sentence(cluster.text[start:end], context if is_entry else None)
                status = status or (self._headline(cluster.text, context) if line in top else "")
                if status and not (status == CANCELLED and is_online):
                    yield Notice(status, cluster.printed[start:end].strip()[:LONGEST_QUOTE], url, line, rest)

    def _is_in_a_list_of_cases(self, page: PairedPage, line: Line) -> bool:
        """Whether the line is an item in a list of conditions, as under "Fees are refunded if:"."""
        before = page.lines[max(line.index - _LIST_LINES, 0) : line.index + 1][::-1]
        lead = next(
            (each for each in before if page.layout.blocks[each.cluster.block].role is not Role.ITEM), line
        )
        return (
            lead is not line
            and lead.cluster.text.endswith(":")
            and bool(self._words.unsure.found(lead.cluster.terms))
        )

    def _moves_online(self, line: Line) -> bool:
        """Whether the event moves online, in which case only the meeting in person is cancelled."""
        for sentence in SENTENCE_END.split(line.cluster.text):
            words = terms(sentence)
            for start, _, is_certain in self._vocabulary.online.scan(words):
                is_denied = self._vocabulary.denial.found(words[max(start - 3, 0) : start])
                if is_certain and not is_denied and "another" not in self._tokens(sentence):
                    return True
        return False

    def _tokens(self, text: str) -> list[str]:
        """Tokenise the text, with placeholders for the event's own names and without asides."""

        def own_name(match: re.Match[str]) -> str:
            if not match[1]:
                return f" {_SERIES}"
            return f" {_EDITION}" if self._subject.year in (None, full_year(match[1])) else " another"

        def own_kind(match: re.Match[str]) -> str:
            kind = "workshop" if self._subject.is_workshop else MAIN_TRACK
            return _KIND if kind in self._vocabulary.event_kinds.found([match[0]]) else match[0]

        text = TERM.sub(own_kind, acronym_pattern(self._subject.acronym).sub(own_name, fold(text)))
        text = _FULL_NAME.sub(lambda m: "" if compact(m[0]) in self._heading else m[0], text)
        text = _PLANNED.sub(" ", _APPOSITION.sub(" ", _ASIDE.sub(" ", text)))
        return [token if token in _BREAKS else stem(token) for token in _TOKEN.findall(text)]

    def _sentence(self, text: str, context: str | None) -> tuple[str, Sequence[str]]:
        """Return the sentence's status and its words after the verb. With no `context`, it needs the year."""
        tokens, words = self._tokens(text), self._words
        subject: list[str] = []
        for start, end, status in words.verbs.scan(tokens):
            others = [*tokens[:start], "", *self._own_clause(tokens[end:])]
            is_in_person_only = status == CANCELLED and words.in_person.found(others)
            if words.unsure.found(others) or is_in_person_only or text.rstrip().endswith("?"):
                continue
            before, after = self._naming_run(tokens, start, -1), self._naming_run(tokens, end, 1)
            lead, rest = tokens[: start - len(before)], tokens[end + len(after) :]
            # "ABC 2027 is cancelled", or "we have had to cancel ABC 2027".
            is_own_clause = not lead or lead[-1] in _BREAKS or bool(words.clause.ending(lead))
            is_denied = bool(self._vocabulary.denial.found(self._since_the_clause_began(tokens[:start])[-4:]))
            if is_denied:
                subject = [token for token in tokens[:start] if token.startswith("qq")]
                continue
            if lead[-3:] == ["(", _EDITION, ")"] and not self._names_something_else(text.partition("(")[0]):
                before = [_EDITION]
            # "Due to the pandemic ABC 2027 is cancelled"
            is_own_clause |= before[:1] == [_EDITION] and self._is_a_reason(lead)
            # "ABC 2027 is not cancelled but postponed"
            goes_on = bool(subject and words.clause.ending(lead) and not self._has_a_name([*before, *after]))
            subject = subject if goes_on else before if is_own_clause and self._has_a_name(before) else after
            ends_there = (
                not rest or rest[0] in _BREAKS or any(at == 0 for at, _, _ in words.goes_on.scan(rest))
            )
            ends_there |= rest[:2] == ["in", str(self._subject.year)]
            is_noun_alone = not before and not rest and words.of_a_noun.found(tokens[start:end])
            is_a_rules_title = is_noun_alone and _EDITION not in subject
            if not (self._has_a_name(subject) and ends_there) or is_a_rules_title:
                continue
            if _EDITION in subject or (
                context is not None and self._is_about_this_year(text, context, subject)
            ):
                return status, tokens[end:]
        return "", ()

    def _own_clause(self, rest: Sequence[str]) -> Sequence[str]:
        """In "is cancelled, and if you have paid ...", the "if" is about something else."""
        joins = (n for n, token in enumerate(rest) if token in self._vocabulary.conjunctions)
        return rest[: next(joins, None)]

    def _since_the_clause_began(self, lead: Sequence[str]) -> Sequence[str]:
        starts = [end for _, end, _ in self._words.clause.scan(lead)]
        starts += [n + 1 for n, token in enumerate(lead) if token in _BREAKS]
        return lead[max(starts, default=0) :]

    def _is_a_reason(self, lead: Sequence[str]) -> bool:
        begins = any(start == 0 for start, _, _ in self._words.because.scan(lead))
        return (
            begins
            and not self._vocabulary.filler.ending(lead)
            and not self._names_something_else(" ".join(lead))
        )

    def _naming_run(self, tokens: Sequence[str], at: int, step: int) -> list[str]:
        """Return the run of name and linking tokens that starts at `at`, in the direction of `step`."""
        known = {
            n
            for phrases in (self._words.linking, self._words.event)
            for start, end, _ in phrases.scan(tokens)
            for n in range(start, end)
        }
        run: list[str] = []
        n = at - (step < 0)
        while 0 <= n < len(tokens) and (n in known or tokens[n].startswith("qq") or tokens[n][0].isdecimal()):
            run.append(tokens[n])
            n += step
        return run[::step]

    def _has_a_name(self, tokens: Sequence[str]) -> bool:
        return any(token.startswith("qq") for token in tokens) or bool(self._words.event.found(tokens))

    def _is_about_this_year(self, text: str, context: str, subject: Sequence[str]) -> bool:
        """Judge a sentence that says only "the conference", or gives the acronym without a year."""
        year, acronym = self._subject.year, self._subject.acronym
        if year is None or self._vocabulary.past_editions.found(terms(text)):
            return False
        # A news item may be dated in the year before the event.
        earliest = min([year, *years_in(text, acronym), *(each + 1 for each in years_in(context))])
        names_another_year = any(each != year for each in edition_years(context, acronym))
        named_years = {int(token) for token in subject if len(token) == 4 and token.isdecimal()}
        years_after_stamp = years_in(text.partition(":")[2] or text, acronym)
        is_stamped = earliest == year - 1 and years_after_stamp <= {year, year + 1}
        if (earliest < year and not is_stamped) or names_another_year or named_years - {year}:
            return False
        around = f"{context[-200:]} {text.partition(',')[0]}"
        if _KIND in subject and not self._subject.is_workshop:  # no track is called "the conference"
            return not other_names(around, acronym, self._vocabulary)
        is_a_part = self._words.parts.found(terms(around)) or self._names_something_else(around)
        return _SERIES in subject or not is_a_part

    def _names_something_else(self, text: str) -> bool:
        has_other_name = other_names(text, self._subject.acronym, self._vocabulary)
        own = {PAPERS, FULL_PAPERS, *self._subject.own_tracks}
        tracks = {*self._vocabulary.tracks.found(terms(text))} - own
        return bool(has_other_name) or any(map(is_other_track, tracks))

    def _headline(self, text: str, context: str = "") -> str:
        """Read a status from a headline such as "[Cancelled] ABC 2027", or from one word under the title."""
        tokens = [] if "?" in text else self._tokens(text.replace("(", "["))
        bare = [token for token in tokens if token not in _BREAKS]
        if (
            len(bare) > _HEADLINE_TERMS
            or "another" in bare
            or self._names_something_else(f"{context} {text}")
        ):
            return ""
        for start, end, status in self._words.verbs.scan(tokens):
            before, after = ([t for t in part if t not in _BREAKS] for part in (tokens[:start], tokens[end:]))
            is_set_off = (not before and _BREAKS.issuperset(tokens[end : end + 1])) or (
                not after and (tokens[start - 1] in _BREAKS or tokens[start - 1] == _EDITION)
            )
            words = [*before, *after, *terms(context)[-6:]]
            if self._vocabulary.times.about_deadlines.found(words) or self._words.in_person.found(tokens):
                continue
            is_alone = not (before or after)
            if is_set_off and (_EDITION in tokens or (is_alone and _EDITION in self._tokens(context))):
                return status
        return ""
