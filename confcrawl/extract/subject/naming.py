"""What one heading, cell or label names: a track, another conference, or something that no list has."""

from collections.abc import Sequence
from functools import cache

from confcrawl.extract.pairing.round_names import round_names
from confcrawl.extract.subject.identity import CAPITALS, Subject, is_name, is_own_name, other_names
from confcrawl.lexicon.vocabulary import ANY_TRACK, FULL_PAPERS, PAPERS, Vocabulary
from confcrawl.model.names import names_acronym
from confcrawl.model.schedule import MAIN_TRACK
from confcrawl.text import UNSPACED, length, terms, without_unspaced

SHORT = 10  # terms in a text whose every word bears on the date

_LONGEST_NAME = 7  # terms
_LONGEST_ACRONYM = 7  # letters


def is_other_track(track: str) -> bool:
    return track not in ("", MAIN_TRACK, ANY_TRACK)


class Naming:
    def __init__(self, subject: Subject, vocabulary: Vocabulary) -> None:
        self._subject, self._vocabulary = subject, vocabulary
        self._own_words = {*terms(subject.acronym), *vocabulary.ordinals, *vocabulary.round_names}
        # The same headings stand over many dates.
        self.track = cache(lambda text: self._track_in(terms(text)))
        self.conference = cache(self._conference_in)
        self.is_unlisted_name = cache(self._is_unlisted_name)

    def first_track(self, texts: Sequence[str]) -> str:
        """The nearest text that names a track decides, but a workshop's "full papers" are the workshop's."""
        # In a sentence, an unlisted word names no track.
        tracks = [self.track(t) for t in texts if self.track(t) != ANY_TRACK or length(terms(t)) <= SHORT]
        if named := [track for track in tracks if track not in ("", FULL_PAPERS, ANY_TRACK)]:
            return named[0]
        return ANY_TRACK if ANY_TRACK in tracks else MAIN_TRACK * (FULL_PAPERS in tracks)

    def is_only_the_main_track(self, text: str) -> bool:
        """As "Research papers" is, and neither "Research papers (short)" nor "Early research results"."""
        if self.track(text) != MAIN_TRACK:
            return False
        words, vocabulary = terms(text), self._vocabulary
        of_tracks = vocabulary.label_words.intersection(words) - vocabulary.plain_words
        is_plain = not of_tracks and not any(map(self.is_unlisted, words))
        return is_plain or not vocabulary.conjunctions.isdisjoint(words)

    def is_unlisted(self, word: str) -> bool:
        return not (word in self._vocabulary.listed_words or word.isdecimal() or word in self._own_words)

    def _is_unlisted_name(self, text: str) -> bool:
        """As "Pictorials" is, and "XYZ Research Track"."""
        words = [word for word in terms(text) if not word.isdecimal()]
        if not 0 < length(words) <= _LONGEST_NAME or is_other_track(self.track(text)):
            return False
        if self.track(text) or (names_acronym(text, self._subject.acronym) and length(words) > 2):
            words = words[:1]
        return any(self.is_unlisted(word) and is_name(word, self._vocabulary) for word in words)

    def _conference_in(self, text: str) -> int:
        """1 for this one, -1 for another, else 0."""
        acronym, vocabulary = self._subject.acronym, self._vocabulary
        if acronym and names_acronym(text, acronym):
            return 1
        if not acronym or length(terms(text)) > SHORT or vocabulary.hosted.found(terms(text)):
            return 0
        if other_names(text, acronym, vocabulary):
            return -1
        # Without a year, only a few capitals that lead a short text of mixed case look like a name.
        if sum(map(str.isupper, text.split())) > 1 or (text.isupper() and len(text) > _LONGEST_ACRONYM):
            return 0
        match = CAPITALS.match(without_unspaced(text).lstrip(" ([*•-"))
        return -1 if match and is_name(match[1], vocabulary) and not is_own_name(match[1], acronym) else 0

    def _track_in(self, words: Sequence[str]) -> str:
        vocabulary, own = self._vocabulary, self._subject.own_tracks
        words = words[: next((start for start, _, _ in vocabulary.track_asides.scan(words) if start), None)]
        # "Workshop and shared task papers", on the workshop's site, includes the main track.
        hits = [(start, end, PAPERS if k in own else k) for start, end, k in vocabulary.tracks.scan(words)]
        others = [hit for hit in hits if hit[2] not in (MAIN_TRACK, FULL_PAPERS, PAPERS, ANY_TRACK)]
        kinds = {kind for _, _, kind in hits}
        if not others:
            if kinds == {PAPERS} and words[:-1] and list(words[:-1]) == terms(self._subject.acronym):
                return MAIN_TRACK  # "ABC Papers"
            if round_names(words, vocabulary):
                kinds.discard(ANY_TRACK)  # the "early track" is a round
            if self._calls_for_something_unlisted(words):
                kinds.add(ANY_TRACK)
            return next((kind for kind in (MAIN_TRACK, FULL_PAPERS, ANY_TRACK) if kind in kinds), "")
        for start, end, kind in hits:
            if any(0 <= start - stop <= (ANY_TRACK in kinds) for _, stop, _ in others):
                continue  # "poster papers", "industry track full papers"
            joints = [words[end:begin] or words[stop:start] for begin, stop, _ in others]
            is_listed = any(joint and vocabulary.conjunctions.issuperset(joint) for joint in joints)
            is_listed |= end < others[0][0] and words[end] in vocabulary.conjunctions
            is_listed |= len(others) > 1 and others[0][0] == end  # "Papers, panels, workshops"
            if kind in (MAIN_TRACK, FULL_PAPERS) or (kind == PAPERS and is_listed):
                return MAIN_TRACK
        return others[0][2]

    def _calls_for_something_unlisted(self, words: Sequence[str]) -> bool:
        """As "Call for Vision Papers" and "Vision paper deadline" do, and "Call for Papers" does not."""
        vocabulary = self._vocabulary
        qualifiers = [word for _, end, _ in vocabulary.call_for.scan(words) for word in words[end : end + 1]]
        for start, end, kind in vocabulary.tracks.scan(words) if length(words) <= SHORT else ():
            if start and kind == PAPERS and not any(map(self.is_unlisted, words[end : end + 1])):
                qualifiers.append(words[start - 1])
        return any(self.is_unlisted(word) and not UNSPACED.match(word) for word in qualifiers)
