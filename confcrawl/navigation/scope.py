"""Which URLs belong to one edition, on a host that may hold other years and other conferences."""

import re
from urllib.parse import parse_qsl, unquote, urlsplit

from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Edition
from confcrawl.model.layout import Link
from confcrawl.model.names import edition_years, years_in
from confcrawl.net.urls import route, site_of
from confcrawl.text import compact, terms

_FILE_NAME = re.compile(r".+\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)
# A blog's /2026/11/ says when a post was written, not which edition it is about.
_POST_DATE = re.compile(r"(?:19|20)\d\d[/-][01]\d[/-]")
_SERIAL_NUMBER = re.compile(r"(?<![^?&])(?:\w*id|p|cat|post)=\d+", re.IGNORECASE)  # ?page_id=2019 is no year
_EVENT_FOLDER = re.compile(r"/event/\d+(?=/(?:page|overview|timetable|abstracts|program)|/?$)")  # as Indico's
_PAGE_ID = re.compile(r"-?[0-9a-f]{32}\b")  # as Notion ends each page's name, with no folder above it


class Scope:
    def __init__(self, edition: Edition, entry_url: str, vocabulary: Vocabulary) -> None:
        """`entry_url` is where the edition's URL led, after any redirects."""
        self._acronym, self._year = edition.acronym, edition.year
        if self._year is None:
            self._year = max(years_in(_without_port(entry_url), self._acronym), default=None)
        self._site = site_of(entry_url)
        self._entry_years = years_in(_without_port(entry_url), self._acronym)
        self._root = self._find_root(entry_url, vocabulary)
        parts = urlsplit(entry_url)
        # OpenReview has the edition's folder in the query: /group?id=ABC.org/2027/Conference.
        self._folders_in_query = {
            key: value for key, value in parse_qsl(parts.query) if "/" in value and self.is_named_in(value)
        }
        # On an edition's own host, researchr has its tracks under /track/ and their dates at /dates.
        self._is_track = self._root[:1] == ["track"] and self.is_named_in(parts.hostname or "")
        folders = [folder for folder in parts.path.split("/") if folder][: len(self._root)]
        home = f"{parts.scheme}://{parts.netloc}/{''.join(f'{folder}/' for folder in folders)}"
        self.root_url = home
        # The edition's own front page, if its address says that it is this year's.
        self.home = home if self._has_year(_without_port(home)) else ""

    def holds(self, url: str) -> bool:
        parts = urlsplit(url)
        segments = _segments(parts.path)
        if site_of(url) != self._site:
            # A series' home may send its visitors on to abc2027.example.org.
            return self._year not in self._entry_years and self.is_named_in(parts.hostname or "")
        query = dict(parse_qsl(parts.query))
        if not all(query.get(key, "").startswith(value) for key, value in self._folders_in_query.items()):
            return False
        if segments[: len(self._root)] == self._root:
            rest = "/".join([*segments[len(self._root) :], _query(url), route(url)])
            return not self._names_other_year(_PAGE_ID.sub("", _POST_DATE.sub("", rest)))
        # Some platforms spread an edition over /home/abc-2027 and /dates/abc-2027.
        return any(map(self.is_named_in, segments)) or (self._is_track and segments == ["dates"])

    def may_hold_document(self, link: Link) -> bool:
        """Uploads are kept anywhere, often in a folder named for the day of the upload."""
        name = unquote(urlsplit(link.url).path.rpartition("/")[2])
        return not self._names_other_year(name) and not self.leads_to_other_edition(link.text)

    def is_named_in(self, text: str) -> bool:
        return self._has_acronym(text) and self._has_year(text)

    def leads_to_other_edition(self, link_text: str) -> bool:
        """As "ABC 2026" does, or "2026" in a list of past years."""
        if re.fullmatch(r"\d{4}", link_text):
            return self._names_other_year(link_text)
        years = edition_years(link_text, self._acronym)
        return bool(years) and self._year is not None and self._year not in years

    def _names_other_year(self, text: str) -> bool:
        years = years_in(text, self._acronym)
        return bool(years) and self._year is not None and self._year not in years

    def _has_acronym(self, text: str) -> bool:
        return bool(self._acronym) and compact(self._acronym) in compact(text)

    def _has_year(self, text: str) -> bool:
        return self._year in years_in(text, self._acronym)

    def _find_root(self, entry_url: str, vocabulary: Vocabulary) -> list[str]:
        parts = urlsplit(entry_url)
        folders = _segments(parts.path)
        if event := _EVENT_FOLDER.match(parts.path):
            return _segments(event[0])
        is_file = folders and not parts.path.endswith("/") and _FILE_NAME.match(folders[-1])
        if is_file or (folders and _PAGE_ID.search(folders[-1])):
            folders.pop()
        # /abc/2027/call-for-papers/ is a page of the edition, and not its root.
        while folders and vocabulary.links.found(terms(folders[-1])) and not self.is_named_in(folders[-1]):
            folders.pop()
        naming = [n for n, name in enumerate(folders) if self._has_year(name) or self._has_acronym(name)]
        if naming:
            return folders[: naming[-1] + 1]
        return [] if self.is_named_in(parts.hostname or "") else folders


def _segments(path: str) -> list[str]:
    return [segment for segment in unquote(path).casefold().split("/") if segment]


def _without_port(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.hostname}{_PAGE_ID.sub('', unquote(parts.path))}?{_query(url)}"


def _query(url: str) -> str:
    return _SERIAL_NUMBER.sub("", unquote(urlsplit(url).query))
