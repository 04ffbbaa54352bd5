"""Reading tables as people save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.errors import InputError
from confcrawl.formats import text_file
from confcrawl.formats.tables import read_tables
from confcrawl.urls import page_key, web_address

CLEAN = "acronym,year,url\nABC,2027,https://abc.test/\nJournées,2026,https://j.test/a\n"
EXPECTED = [("ABC", 2027, "https://abc.test/"), ("Journées", 2026, "https://j.test/a")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "t.csv"

    def run(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_tables(path)[0]

    return run


def rows(found):
    return [(listing.acronym, listing.year, listing.url) for listing in found.listings]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Our conferences, 2027\n\n" + CLEAN + ",,\n\n# the end\n",
        CLEAN.replace("acronym,year,url", '"Acronym" ,YEAR,Website'),
        CLEAN.replace("2027", "2027.0").replace("2026", '"2,026"'),
        CLEAN.replace("https://", ""),
        CLEAN.replace("é", "e\u0301"),
        'url,notes,year,acronym\nhttps://abc.test/,"two\nlines",2027,ABC\nhttps://j.test/a,,2026,Journées',
    ],
)
def test_ways_of_saving_give_the_same_rows(read, content):
    found = read(content)
    assert (rows(found), found.refused) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",2027,https://x.test/", "no acronym"),
        ("X,27,https://x.test/", "the year '27'"),
        ("X,2027", "no url"),
        ("X,2027,ftp://x.test/", "must begin with http"),
        ("X,2027,javascript:alert(1)", "must begin with http"),
        ("X,2027,TBA", "the URL 'TBA'"),
        ("X,2027,https://x.test:port/", "host or port"),
        ("X,2027,https://a.test/ https://b.test/", "one address"),
        ("X,2027,https://x.test/a,b", "4 cells"),
        ('"X,2027,https://x.test/', "quotation mark"),
        ("X\x1b[2J,2027,https://x.test/", "plain text"),
    ],
)
def test_a_bad_row_is_named_and_costs_only_itself(read, row, reason):
    header, first, second = CLEAN.splitlines()
    found = read("\n".join([header, first, row, second]))
    assert rows(found) == EXPECTED
    (refusal,) = found.refused
    assert refusal.line == 3
    assert reason in refusal.message


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "is empty"),
        ("acronym,url\nABC,https://abc.test/", r"t\.csv:1: the header lacks year"),
        ("acronym,year,url,url\n", "two columns are called url"),
        (b"PK\x03\x04\x00\x00\x08\x00" + bytes(range(256)), "not an Excel workbook"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_a_file_that_is_no_table(read, content, reason):
    with pytest.raises(InputError, match=reason):
        read(content)


def test_a_file_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(text_file, "MAX_BYTES", 20)
    with pytest.raises(InputError, match="Split it"):
        read(CLEAN)


@given(
    st.lists(
        st.tuples(st.from_regex(r'[A-Z][a-zé,;"&|]{0,8}', fullmatch=True), st.integers(1990, 2040)),
        max_size=5,
    ),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_wrote_is_read_back(read, entries, separator):
    written = [(acronym, year, "https://x.test/?a=1,2;3") for acronym, year in entries]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("acronym", "year", "url"), *written])
    assert rows(read(text.getvalue())) == written


@given(st.lists(st.text(st.sampled_from('ab2027,;" \t:/.h'), max_size=30), max_size=6))
def test_a_good_row_survives_any_unquoted_rubbish(read, lines):
    rubbish = [line.replace('"', "") for line in lines]
    assert EXPECTED[1] in rows(read("\n".join([CLEAN.splitlines()[0], *rubbish, CLEAN.splitlines()[2]])))


@given(st.text(st.sampled_from("htps:/[]@.%#?ab1 é"), max_size=20))
def test_an_address_is_refused_or_usable(text):
    try:
        url = web_address(f"http://{text}")
    except ValueError:
        return
    assert page_key(url) == page_key(web_address(url))
