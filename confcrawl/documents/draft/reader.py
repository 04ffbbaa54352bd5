"""A draft from a PDF, a DOCX file, BibTeX or plain text."""

import unicodedata
from collections.abc import Sequence

from confcrawl.documents.draft.bibliography import split_off_references
from confcrawl.documents.draft.header import read_header
from confcrawl.documents.draft.lines import Line, lines_of_pages, lines_of_text, text_of_html
from confcrawl.documents.draft.reference import read_reference
from confcrawl.documents.kinds import Unreadable
from confcrawl.model.draft import Draft
from confcrawl.model.layout import Medium

_LEAST_WORDS_ON_A_PAGE = 10  # a scan may have a stamp or page numbers in real text


def read_draft(medium: Medium, body: bytes, max_pages: int, max_words: int) -> Draft:
    """Text must be UTF-8. Each reader's library is loaded only when it is needed."""
    if medium is Medium.PDF:
        from confcrawl.documents.pdf.reader import pages_of

        pages = [words for words, _ in pages_of(body, max_pages, max_words, as_one_sheet=False)]
        _check_length(words := sum(map(len, pages)), max_words)
        if words < _LEAST_WORDS_ON_A_PAGE * len(pages):
            raise Unreadable("it has next to no text, as a scan has none")
        return _draft(lines_of_pages(pages), is_typeset=True)
    if medium is Medium.DOCX:
        from confcrawl.documents.word_file import word_file_as_html

        return read_text(text_of_html(word_file_as_html(body)), max_words)
    return read_text(body.decode(), max_words)


def read_text(text: str, max_words: int) -> Draft:
    from confcrawl.documents.draft.bibtex import is_bibtex, read_bibtex

    _check_length(len(text.split(maxsplit=max_words)), max_words)
    text = unicodedata.normalize("NFKC", text)
    if not is_bibtex(text):
        return _draft(lines_of_text(text), is_typeset=False)
    # An abstract may be pasted above the entries. A file has only comments there.
    before = (line for line in text.partition("@")[0].splitlines() if not line.lstrip().startswith("%"))
    title, authors, abstract = read_header(lines_of_text("\n".join(before)), is_typeset=False)
    if not (references := read_bibtex(text)):
        raise Unreadable("it has no BibTeX entries")
    return Draft(title, authors, abstract, references) if abstract else Draft(references=references)


def _check_length(words: int, max_words: int) -> None:
    if words > max_words:
        raise Unreadable(f"it has over {max_words} words (PAGE_MAX_WORDS)")


def _draft(lines: Sequence[Line], is_typeset: bool) -> Draft:
    if not lines:
        raise Unreadable("it has no text")
    body, entries = split_off_references(lines, is_typeset)
    return Draft(*read_header(body, is_typeset), tuple(map(read_reference, entries)))
