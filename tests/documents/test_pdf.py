import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.platypus import Paragraph, Table

from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.pdf.reader import read_pdf
from tests.support.documents import ROWS, Sheet, call_as_pdf
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page

LEFT = "We invite papers on every side of the theory and the practice of sorting things into boxes. All papers must be submitted through the review system no later than December 4, 2026, and authors will be notified on February 10, 2027."
RIGHT = "A small number of travel grants is open to students, who should apply before April 1, 2027 with a letter from their adviser. The camera-ready version of each accepted paper is due on March 5, 2027 in the publisher's own format."


def layout(pdf):
    return read_pdf(pdf, 100, 10_000)


def text_of(pdf):
    return " ".join(word.text for word in layout(pdf).words)


def test_a_table_is_read_across(read):
    record = read(layout(call_as_pdf()), acronym="", year=None)
    assert days_of(record) == USUAL | USUAL_EVENT
    assert (record["acronym"], record["year"], record["place"]) == ("ABC", 2027, "Naples, Italy")


def test_columns_are_read_down_even_if_drawn_across(read):
    sheet = Sheet().heading()
    for n, lines in enumerate(zip(textwrap.wrap(LEFT, 48), textwrap.wrap(RIGHT, 48), strict=True)):
        for left, line in zip((60, 310), lines, strict=True):
            sheet.text(left, 140 + 12 * n, line)
    pdf = sheet.pdf()
    assert text_of(pdf).endswith(f"{LEFT} {RIGHT}".replace("camera-", "camera"))  # broken at its hyphen
    assert days_of(read(layout(pdf))) == USUAL | USUAL_EVENT


@pytest.mark.parametrize(("prose", "table"), [(40, 320), (330, 40)])
@pytest.mark.parametrize("order", [1, -1], ids=["label first", "date first"])
def test_a_table_beside_a_column_of_text(read, prose, table, order):
    sheet = Sheet().heading().table(table, 140, [row[::order] for row in ROWS])
    words = "The workshop proposals, the tutorials and the posters have a call of their own. " * 4
    for n, line in enumerate(textwrap.wrap(words, 50)):
        sheet.text(prose, 140 + 14 * n, line)
    pdf = sheet.pdf()
    assert words.strip() in text_of(pdf)
    assert days_of(read(layout(pdf))) == USUAL | USUAL_EVENT


def test_a_table_with_a_column_for_each_track(read):
    rows = [("", "Posters", "Research papers")]
    rows += [(label, f"April {n + 1}, 2027", day) for n, (label, day) in enumerate(ROWS)]
    assert days_of(read(layout(Sheet().heading().table(60, 140, rows).pdf()))) == USUAL | USUAL_EVENT


LONG_LABELS = [
    ("Submission of full research papers", "December 4, 2026"),
    ("Notification of acceptance or rejection", "February 10, 2027"),
    ("Camera-ready version of accepted papers", "March 5, 2027"),
]
OTHER_DAYS = [(label, f"April {n + 1}, 2027") for n, (label, _) in enumerate(ROWS)]
GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")


@pytest.mark.parametrize(
    ("rows", "style"),
    [
        pytest.param(LONG_LABELS, [GRID, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")], id="ruled"),
        pytest.param(LONG_LABELS, [("VALIGN", (0, 0), (-1, -1), "TOP")], id="unruled"),
        pytest.param(LONG_LABELS, [("VALIGN", (0, 0), (-1, -1), "MIDDLE")], id="unruled and centred"),
        pytest.param(list(zip(*LONG_LABELS, strict=True)), [GRID], id="by columns"),
        pytest.param(
            [(track * (n == 0), *row) for track, rows in (("Workshop papers", OTHER_DAYS), ("Main conference", ROWS)) for n, row in enumerate(rows)],
            [GRID, ("SPAN", (0, 0), (0, 2)), ("SPAN", (0, 3), (0, 5)), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")],
            id="spanning cells",
        ),
    ],
)  # fmt: skip
def test_tables_with_wrapped_cells(read, rows, style):
    sheet = Sheet().heading()
    table = Table([[Paragraph(text) for text in row] for row in rows], 125, style=style)
    table.drawOn(sheet, 60, 660 - table.wrap(500, 500)[1])
    assert days_of(read(layout(sheet.pdf()))) == USUAL | USUAL_EVENT


def by_a_line(sheet, left, right, base):
    sheet.line(left, base + 3, right, base + 3)


def by_a_thin_box(sheet, left, right, base):
    sheet.rect(left, base + 2.5, right - left, 0.6, stroke=0, fill=1)


def within_a_form(sheet, left, right, base):
    sheet.beginForm("line")
    sheet.line(0, 1, right - left, 1)
    sheet.endForm()
    sheet.saveState()
    sheet.translate(left, base + 2)
    sheet.doForm("line")
    sheet.restoreState()


def by_an_annotation(sheet, left, right, base):
    low, high = base - 2, base + 8
    corners = PDFArray([left, high, right, high, left, low, right, low])
    note = {
        "Type": PDFName("Annot"),
        "Subtype": PDFName("StrikeOut"),
        "Rect": PDFArray([left, low, right, high]),
    }
    sheet._addAnnotation(PDFDictionary(note | {"QuadPoints": corners}))


@pytest.mark.parametrize("strike", [by_a_line, by_a_thin_box, within_a_form, by_an_annotation])
def test_a_struck_date_is_replaced_and_an_underlined_one_is_not(read, strike):
    sheet = Sheet().heading()
    old = sheet.text(60, 140, "Paper submission: ")
    new = sheet.text(old, 140, "December 18, 2026")
    end = sheet.text(new + 4, 140, "December 4, 2026")
    sheet.line(new + 4, 658.5, end, 658.5)
    strike(sheet, old, new, 660)
    pages = layout(sheet.pdf())
    assert [word.text for word in pages.words if word.struck] == ["December", "18,", "2026"]
    assert read(pages)["paper"] == "2026-12-04"


def test_the_title_is_the_largest_text_and_not_the_files_own():
    sheet = Sheet()
    sheet.setTitle("Microsoft Word - abc2019.doc")
    sheet.text(60, 30, "Printed for the members of the society")
    assert layout(sheet.heading().table(60, 140).pdf()).title.startswith("ABC 2027: Call for Papers")


def test_a_page_on_its_side_with_a_stamp(read):
    sheet = Sheet()
    sheet.text(10, 20, "Received May 1, 2027")
    sheet.translate(800, 0)
    sheet.rotate(90)
    assert days_of(read(layout(sheet.heading().table(60, 240).pdf()))) == USUAL | USUAL_EVENT


def test_dot_leaders_and_a_second_page(read):
    sheet = Sheet().heading()
    sheet.showPage()
    for n, (label, day) in enumerate(ROWS):
        sheet.text(60, 100 + 14 * n, f"{label}{'.' * 50}{day}")
    assert days_of(read(layout(sheet.pdf()))) == USUAL | USUAL_EVENT


def test_japanese(read):
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    sheet = Sheet()
    lines = (
        "ABC 2027 論文募集",
        "会期：2027年6月23日～26日",
        "投稿締切：2026年12月4日",
        "採否通知：2027年2月10日",
        "最終原稿：2027年3月5日",
    )
    for n, line in enumerate(lines):
        sheet.text(60, 100 + 16 * n, line, font="HeiseiMin-W3")
    assert days_of(read(layout(sheet.pdf()))) == USUAL | USUAL_EVENT


OLDER = (("Paper submission", "November 20, 2026"), ("Notification", "January 20, 2027"), ROWS[2])
PAPER_ONLY = "<h2>Important Dates</h2><p>Paper submission: December 4, 2026</p>"
LATER = (("Paper submission", "December 18, 2026"), *ROWS[1:])
EXTENDED = (("Paper submission (extended)", "December 18, 2026"), *ROWS[1:])


@pytest.mark.parametrize(
    ("body", "rows", "expected"),
    [
        pytest.param("", ROWS, USUAL, id="it alone has the dates"),
        pytest.param(PAPER_ONLY, ROWS, USUAL, id="it agrees, and fills the gaps"),
        pytest.param(DATES, OLDER, USUAL, id="the page wins"),
        pytest.param(DATES, LATER, USUAL, id="even against a later date"),
        pytest.param(PAPER_ONLY, OLDER, {"paper": "2026-12-04"}, id="an outdated one fills no gap"),
        pytest.param("<p>Paper submission: TBA", ROWS, {}, id="the page has taken the date back"),
        pytest.param(DATES, EXTENDED, USUAL | {"paper": "2026-12-18"}, id="unless it says extended"),
    ],
)
def test_a_linked_document_is_weighed_as_the_older(read, body, rows, expected):
    assert days_of(read({"/": home(body), "/cfp.pdf": layout(call_as_pdf(rows))})) == expected | USUAL_EVENT


def test_the_page_is_the_proof_where_both_agree(read):
    record = read({"/": home(PAPER_ONLY), "/cfp.pdf": layout(call_as_pdf())})
    pages = [
        record["evidence"][name]["page"].rpartition("/")[2] for name in ("paper", "start", "notification")
    ]
    assert pages == ["", "", "cfp.pdf"]


def test_an_event_that_has_moved_since_the_document(read):
    moved = page("<h1>ABC 2027</h1><p>The conference takes place on July 7-9, 2027.</p>")
    record = read({"/": moved, "/cfp.pdf": layout(call_as_pdf())})
    assert days_of(record) == {"start": "2027-07-07", "end": "2027-07-09"}


def test_last_years_document_gives_nothing(read):
    rows = [(label, day.replace("2026", "2025").replace("2027", "2026")) for label, day in ROWS]
    assert days_of(read({"/": home(), "/cfp.pdf": layout(call_as_pdf(rows, "ABC 2026"))})) == USUAL_EVENT


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), max_size=8))
def test_a_damaged_pdf_is_read_or_refused(damage):
    pdf = bytearray(call_as_pdf(pageCompression=0, invariant=1))
    for at, byte in damage:
        pdf[at % len(pdf)] = byte
    try:
        pages = layout(bytes(pdf))
    except Unreadable:
        return
    assert all(word.text.isprintable() and word.block < len(pages.blocks) for word in pages.words)
