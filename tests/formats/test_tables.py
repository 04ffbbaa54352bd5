"""Reading tables as people save them."""

import csv
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.errors import InputError
from confcrawl.formats import text_file
from confcrawl.formats.tables import read_tables
from confcrawl.net.urls import page_key, web_address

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


def test_a_row_without_a_link_or_a_year_names_a_series(read):
    found = read("acronym,year,url\nX,2027\nY,,https://y.test/")
    assert [(each.name, each.year) for each in found.named] == [("X", 2027), ("Y", None)]
    assert found.listings == found.refused == []


def test_an_id_that_could_have_no_page_is_refused(read):
    found = read("id,acronym,year,url\n..,X,2027,https://x.test/\n...,Y,2027,https://y.test/\n")
    assert [listing.id for listing in found.listings] == ["..."]
    (refusal,) = found.refused
    assert (refusal.line, refusal.message) == (2, "the id '..' cannot be part of a web address")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "is empty"),
        ("acronym,url\n", r"t\.csv:1: the header lacks year"),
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


def dates(found):
    return [
        {str(name): value.text for name, value in each.schedule.headline(date.min).items()}
        for each in found.listings
    ]


@pytest.mark.parametrize(
    "content",
    [
        "acronym,year,url,paper,start,end\nABC,2027,abc.test,2026-12-04,2027-06-23,2027-06-26",
        'Conference;Link;Submission Deadline (AoE);When\nABC 2027;abc.test;4 Dec 2026;"June 23-26, 2027"',
        "name\turl\tPaper due\tStart date\tEnd date\nABC\tabc.test\t04/12/2026\t23/06/2027\t26/06/2027",
        "acronym,year,url,paper,start,end\nABC,2027,abc.test,46360,23.06.2027,26 June 2027",
        "name,url,deadline,from,to\nABC'27,abc.test,12/4/26,6/23/27,6/26/27",
        '{"acronym": "ABC", "year": 2027, "url": "abc.test", "paper": "2026-12-04", "dates": "23-26 June"}',
        '[\n {"Title": "ABC",\n  "link": "abc.test", "rounds": [{"paper": "2026-12-04"}],\n'
        '  "start": "2027-06-23", "end": "2027-06-26"}\n]',
    ],
)
def test_a_tables_dates(read, content):
    found = read(content)
    assert (rows(found), found.refused, found.dropped) == ([("ABC", 2027, "https://abc.test")], [], [])
    assert dates(found) == [{"paper": "2026-12-04", "start": "2027-06-23", "end": "2027-06-26"}]


def test_an_ambiguous_date_is_named_and_never_guessed(read):
    found = read("acronym,year,url,paper,abstract\nABC,2027,abc.test,01/02/2027,TBA")
    assert dates(found) == [{}]
    assert [(each.line, "either of two days" in each.message) for each in found.dropped] == [(2, True)]


def test_a_workbook(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("2027")
    for row in (
        ["Our list"],
        [],
        ["Acronym", "Year", "URL", "Deadline"],
        ["ABC", 2027.0, "link", date(2026, 12, 4)],
        ["X", 27, "https://x.test/"],
    ):
        sheet.append(row)
    sheet["C4"].hyperlink = "https://abc.test/"
    sheet["XFD1048576"].number_format = "0"
    book.save(saved)
    found = read(saved.getvalue())
    assert (rows(found), dates(found)) == (EXPECTED[:1], [{"paper": "2026-12-04"}])
    assert [(found.shown_as[-6:], each.line) for each in found.refused] == [("[2027]", 5)]


def test_cells_that_give_no_day_are_named(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Acronym", "Year", "URL", "Deadline", "Notification", "When"])
    book.active.append(
        ["ABC", 2027, '=HYPERLINK("https://abc.test/","site")', date(2027, 3, 1), "=D2+60", "7./8.10."]
    )
    book.active["D2"].number_format = "mmm-yy"
    book.save(saved)
    found = read(saved.getvalue())
    assert (rows(found), dates(found)) == (EXPECTED[:1], [{}])
    assert [each.message.split()[1] for each in found.dropped] == ["paper", "notification", "days"]


def test_a_broken_json_line_costs_only_itself(read):
    found = read('{"acronym": "X", \n[1]\n{"acronym": "ABC", "year": 2027, "url": "https://abc.test/"}')
    assert (rows(found), [each.line for each in found.refused]) == (EXPECTED[:1], [1])


def test_a_bare_list_of_urls(read):
    found = read(
        "# ours\nhttps://abc2027.example.test/\n\n- x.test/events/xyz/2026/cfp\nhttps://2028.qq.test\nftp://x\nplain.test/\n"
    )
    assert [row[:2] for row in rows(found)] == [("ABC", 2027), ("XYZ", 2026), ("QQ", 2028)]
    assert ([each.line for each in found.refused], found.nameless) == ([6], {7: "https://plain.test/"})


def test_a_url_that_names_nothing_is_named_by_its_site(confcrawl, serve):
    site = serve({"/": "<title>ABC 2027</title><h1>ABC 2027</h1><p>June 23-26, 2027"})
    (confcrawl.folder / "urls.txt").write_text(f"{site.url}/\n{site.url}/gone\n")
    said = confcrawl.finish(confcrawl.start("import", "urls.txt"), 2).stderr
    assert "urls.txt:2: not imported: the URL names no acronym and year, and its site is unreachable" in said
    assert list(confcrawl.directory()) == ["abc-2027"]


def test_an_export_imports_as_it_was(confcrawl):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    confcrawl("set", "ABC:2027", "paper", "2026-12-04 17:00 PT")
    confcrawl("set", "ABC:2027", "paper", "2027-02-05", "--round", "new")
    confcrawl("export", "-o", "all.jsonl")
    before = confcrawl.directory()["abc-2027"]
    confcrawl.sql("DROP SCHEMA confcrawl CASCADE")
    confcrawl("import", "all.jsonl")
    after = confcrawl.directory()["abc-2027"]
    assert (after["rounds"], after["paper_instant"]) == (before["rounds"], "2026-12-05T01:00:00Z")


@pytest.mark.parametrize(
    ("place", "encoding"),
    [
        ("Łódź, Poland", "windows-1250"),
        ("Zürich, Switzerland", "windows-1252"),
        ("Нижний Новгород", "windows-1251"),
    ],
)
def test_import_says_which_encoding_it_took(confcrawl, place, encoding):
    path = confcrawl.folder / "old.csv"
    path.write_bytes(f'acronym,year,url,place\nABC,2027,https://abc.test/,"{place}"\n'.encode(encoding))
    said = confcrawl("import", path).stderr
    assert f"was read as {encoding}" in said
    assert "--encoding" in said
    assert confcrawl.directory()["abc-2027"]["place"] == place


def test_a_named_encoding_overrides_the_guess(confcrawl):
    path = confcrawl.folder / "old.csv"
    path.write_bytes("acronym,year,url,place\nABC,2027,https://abc.test/,Malmö\n".encode("cp437"))
    assert "old.csv:2: this is not utf-8" in confcrawl("import", path, "--encoding", "utf-8", status=2).stderr
    assert "no encoding 'dos'" in confcrawl("import", path, "--encoding", "dos", status=2).stderr
    assert "was read as" not in confcrawl("import", path, "--encoding", "cp437").stderr
    assert confcrawl.directory()["abc-2027"]["place"] == "Malmö"


def test_ignored_columns_are_named(confcrawl):
    path = confcrawl.folder / "table.csv"
    path.write_text("acronym,year,url,Who,Papr deadline\nABC,2027,https://abc.test/,Ana,2026-12-04\n")
    first, _summary = confcrawl("import", path).stderr.splitlines()
    assert first.endswith("ignored 2 columns: 'Who', 'Papr deadline'.")


def test_a_list_of_calls_for_talks_keeps_the_close_the_link_and_the_country(read):
    (listing,) = read(
        '[{"name": "AbcConf", "url": "https://abc.test/", "startDate": "2027-06-23", "city": "Turku", '
        '"country": "Finland", "cfpUrl": "https://abc.test/talks", "cfpEndDate": "2027-02-01"}]'
    ).listings
    assert str(listing.schedule.rounds[0].due) == "2027-02-01"
    assert listing.schedule.facts["place"].text == "Turku, Finland"
    assert listing.entry_pages == ("https://abc.test/talks",)
