"""A PDF's pages, one under the other, as one Layout."""

from collections import Counter
from collections.abc import Iterator, Sequence

import pypdfium2

from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.pdf.columns import columns_of
from confcrawl.documents.pdf.glyphs import PIXELS, words_and_lines
from confcrawl.documents.pdf.ruled_tables import ruled_tables
from confcrawl.documents.typeset import Column, PlacedWord, Segment, typeset
from confcrawl.model.layout import Box, Layout, Medium

_TITLE_LENGTH = 150
_SHORT_TITLE = 5  # words; "Call for Papers" or an acronym needs the next largest lines too


def read_pdf(body: bytes, max_pages: int, max_words: int) -> Layout:
    columns: list[Column] = []
    title = ""
    for tokens, lines in pages_of(body, max_pages, max_words):
        columns += columns_of(*ruled_tables(tokens, lines))
        title = title or _title([cell for column in columns for row in column for cell in row])
    return typeset(columns, Medium.PDF, title, max_words)


def pages_of(
    body: bytes, max_pages: int, max_words: int, as_one_sheet: bool = True
) -> Iterator[tuple[list[PlacedWord], list[Box]]]:
    """Yield each page's words and straight lines, up to the page that goes over `max_words`.

    Unless they are laid out `as_one_sheet`, each page begins at the top, and its lines are left out.
    """
    top, words = 0, 0
    try:
        with pypdfium2.PdfDocument(body) as document:
            if len(document) > max_pages:
                raise Unreadable(f"it has {len(document)} pages, over {max_pages} (DOCUMENT_MAX_PAGES)")
            for page in document:
                tokens, lines = words_and_lines(page, top * as_one_sheet, with_lines=as_one_sheet)
                yield tokens, lines
                top += round(PIXELS * max(page.get_size()))
                page.close()
                if (words := words + len(tokens)) > max_words:
                    break
    except pypdfium2.PdfiumError as error:
        locked = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise Unreadable("it is encrypted" if error.err_code in locked else "it is damaged") from None
    if not words:
        raise Unreadable("it has no text, as a scan has none")


def _title(cells: Sequence[Segment]) -> str:
    """The largest type on the first page. The file's own title is often that of last year's template."""
    sizes = Counter(token.size for cell in cells for token in cell.tokens)
    worded = [cell for cell in cells if sum(map(str.isalnum, cell.text)) > 2]
    larger = sorted({cell.size for cell in worded if cell.size > sizes.most_common(1)[0][0]}, reverse=True)
    chosen = worded[:1]
    for size in larger[:2]:
        chosen = [cell for cell in worded if cell.size >= size]
        if sum(cell.length for cell in chosen) > _SHORT_TITLE:
            break
    chosen.sort(key=lambda cell: cell.box.top)
    # Headings further down may be as large.
    lines = [
        c.text for n, c in enumerate(chosen) if not n or c.box.top - chosen[0].box.top < 10 * chosen[0].size
    ]
    return " ".join(lines)[:_TITLE_LENGTH]
