from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.documents.draft.reader import read_draft, read_text
from confcrawl.documents.draft.reference import read_reference
from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.pdf.reader import read_pdf
from confcrawl.model.draft import Reference
from confcrawl.model.layout import Medium
from tests.support.documents import Sheet
from tests.support.drafts import ABSTRACT, AUTHORS, REFERENCES, TEXT, TITLE, paper, paper_as_docx

TITLES = [
    "Mining fast streams with small decision trees",
    "Drift is everywhere",
    "Forgetting the past",
    "Locks for streams",
    "Counting beads",
    "A survey of drift",
]


@pytest.mark.parametrize(
    ("medium", "make"),
    [
        (Medium.PDF, paper),
        (Medium.PDF, lambda: paper(is_numbered=False)),
        (Medium.PDF, lambda: paper(is_under_review=True)),
        (Medium.DOCX, paper_as_docx),
        (Medium.TEXT, TEXT.encode),
    ],
)
def test_every_format_gives_the_same_draft(medium, make):
    draft = read_draft(medium, make(), 10, 10_000)
    assert (draft.title, list(draft.authors), draft.abstract) == (TITLE, AUTHORS, " ".join(ABSTRACT))
    assert [each.title for each in draft.references] == TITLES
    assert draft.references[-1].venue == "Journal of Stream Mining, 4(2):1-30, 2018"


@pytest.mark.parametrize(
    "text",
    [
        "K. Lee and A. Wu, “Small trees,” in Proc. MINE, 2021, pp. 1–10.",
        "K. Lee and A. Wu. Small trees. In MINE, pages 1999–2010, 2021.",
        "K. Lee and A. Wu. 2021b. Small trees. In Proceedings of MINE. 1–10. https://doi.test/2019.4",
        "Lee, K., Wu, A.: Small trees. In: MINE. pp. 1–10 (2021)",
        "Lee, K., & Wu, A. (2021). Small trees. In MINE (pp. 1-10).",
        "Lee, K.; and Wu, A. 2021. Small trees. In MINE, 1–10.",
        "Lee, K. and Wu, A. Small trees. In MINE, 2021.",
        "K. Lee and A. Wu. Small trees. In MINE’21.",
    ],
)
def test_the_usual_styles_of_reference(text):
    found = read_reference(text)
    assert (found.authors, found.title, found.year) == (("K. Lee", "A. Wu"), "Small trees", 2021)
    assert "MINE" in found.venue


@pytest.mark.parametrize("lines", [ABSTRACT, [" ".join(ABSTRACT)], ["Abstract:", *ABSTRACT]])
def test_an_abstract_alone_has_no_title(lines):
    draft = read_text("\n".join(lines), 1000)
    assert (draft.title, draft.abstract, draft.references) == ("", " ".join(ABSTRACT), ())


@pytest.mark.parametrize("form", ["{1}\n", "{1}\n\n", "{0}. {1}\n", "[1{0}] {1}\n", "[Key{0:02}] {1}\n"])
@pytest.mark.parametrize("abstract", ["", " ".join(ABSTRACT)])
def test_a_pasted_bibliography_needs_no_heading(form, abstract):
    listed = "".join(form.format(n, " ".join(lines)) for n, lines in enumerate(REFERENCES, 1))
    draft = read_text(f"{abstract}\n\n{listed}", 1000)
    assert (draft.abstract, [each.title for each in draft.references]) == (abstract, TITLES)


def test_a_list_that_was_copied_from_a_pdf_keeps_its_wrapped_entries_whole():
    pasted = (
        "Kim Lee, Ann Wu, Tom Oak,\nand Bea Elm. 2021.\nSmall trees. In Proceedings of MINE.\n"
        "Association for Stream Mining.\nMax Roy and Sue\nFox. 2022. Drift is\neverywhere. In MINE.\n"
    )
    assert [each.title for each in read_text(pasted, 1000).references] == [
        "Small trees",
        "Drift is everywhere",
    ]


def test_a_pasted_list_may_begin_with_a_web_page_and_a_numbered_heading_is_none():
    listed = "".join(f"\n{n}. {' '.join(lines)}" for n, lines in enumerate(REFERENCES, 2))
    assert len(read_text(f"1. The bead blog. https://beads.test/{listed}", 1000).references) == 7
    assert read_text("1. Introduction\nWe count beads.\n2. Method\nWe use rods.", 1000).references == ()


def test_bibtex_with_strings_accents_and_cross_references():
    text = r"""% Kept by hand, mail me@example.org
    @string{mine = "Proc. of MINE"}
    @InProceedings{a, Author = {M{\"u}ller, Jo and Bo van Dam and others}, title = {{GPU}s \& us},
      booktitle = mine # " 2021", year = 2021}
    @inproceedings{b, title = "Locks", crossref = {lock20}}
    @inproceedings{b, title = "Locks, again"}
    @proceedings{lock20, title = {Symposium on Network Security}, date = {2020-05}}"""
    assert read_text(text, 1000).references == (
        Reference(("Jo Müller", "Bo van Dam"), "GPUs & us", "Proc. of MINE 2021", 2021),
        Reference((), "Locks", "Symposium on Network Security", 2020),
    )


def test_a_broken_bibtex_entry_is_named_by_its_line():
    with pytest.raises(Unreadable, match="line 2"):
        read_text("@misc{a, title={x}}\n@misc{b, title={y\n@misc{c, title={z}}", 1000)


def test_an_accent_that_is_drawn_apart_joins_its_letter():
    sheet = Sheet()
    end = sheet.text(100, 100, "Meet us in Montr")
    sheet.text(end + 1, 100, "´")
    sheet.text(end, 100, "eal next year")
    assert (
        " ".join(word.text for word in read_pdf(sheet.pdf(), 1, 100).words) == "Meet us in Montréal next year"
    )


_PIECES = [*TEXT.split(" "), "\n", "\n\n", "[1]", "1.", "References\n", "\n@misc{", "}", "“", "”", "\t", "\0"]


@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=5), max_size=60).map(" ".join))
def test_any_text_gives_a_printable_draft_or_a_reason(text):
    with suppress(Unreadable):
        draft = read_text(text, 1000)
        texts = [draft.title, draft.abstract, *draft.authors, *(r.title + r.venue for r in draft.references)]
        assert "".join(texts).isprintable()
