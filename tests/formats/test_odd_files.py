"""Small files that could crash an import, or cost it minutes."""

import io
import random
import re
import zipfile

import openpyxl
import pytest

from confcrawl.errors import InputError
from confcrawl.formats.directories.files import read_file
from confcrawl.formats.tables import read_tables
from tests.support.directories import ccfddl


def workbook(path, old, new):
    book = openpyxl.Workbook()
    book.active.append(["acronym", "year", "url"])
    book.active.append(["ABC", 2027, "https://abc.test/"])
    book.save(packed := io.BytesIO())
    with zipfile.ZipFile(packed) as plain, zipfile.ZipFile(path, "w") as odd:
        for name in plain.namelist():
            odd.writestr(name, plain.read(name).replace(old.encode(), new.encode()))
    return path


@pytest.mark.parametrize(
    "xml",
    [
        '<mergeCells><mergeCell ref="E1:E1048576"/></mergeCells>',
        '<hyperlinks><hyperlink location="A1" ref="E1:E1048576"/></hyperlinks>',
    ],
)
def test_a_range_as_large_as_a_column_is_named(tmp_path, xml):
    with pytest.raises(InputError, match="such as E1:E1048576"):
        read_tables(workbook(tmp_path / "t.xlsx", "</sheetData>", f"</sheetData>{xml}"))


def test_a_stray_cell_far_away_costs_only_its_row(tmp_path):
    stray = '<row r="99999"><c r="CV99999"><v>1</v></c></row></sheetData>'
    (source,) = read_tables(workbook(tmp_path / "t.xlsx", "</sheetData>", stray))
    assert ([each.line for each in source.listings], [each.line for each in source.refused]) == ([2], [99999])


def test_json_that_is_broken_throughout_is_refused_at_its_first_fault(tmp_path):
    (path := tmp_path / "t.jsonl").write_text("{\n" * 50_000)
    with pytest.raises(InputError, match=r"t\.jsonl:1: it is not valid JSON"):
        read_tables(path)


def test_aliases_cannot_multiply_a_file(tmp_path):
    rows = f"[&d {{deadline: 2026-12-04}}{', *d' * 200}]"
    text = f"- title: A\n  confs:\n  - &c {{year: 2027, link: a.test, timeline: {rows}}}\n" + "  - *c\n" * 200
    with pytest.raises(InputError, match=r"a\.yml:\d+: .*aliases"):
        read_file(tmp_path / "a.yml", text.encode())


def test_an_escaped_nul_does_not_reach_the_database(confcrawl):
    text = re.sub(r"(sub|dblp|id|ccf): (\w+)", r'\1: "\2\\0"', ccfddl("2026-12-04 23:59:59"))
    (confcrawl.folder / "a.yml").write_text(text)
    assert "1 edition added" in confcrawl("import", "a.yml").stderr


def test_a_link_may_be_longer_than_an_index_row(confcrawl):
    path = "".join(map(chr, random.Random(0).sample(range(0x4E00, 0x9000), 1500)))
    (confcrawl.folder / "t.csv").write_text(f"acronym,year,url\nABC,2027,https://abc.test/{path}")
    assert "1 edition added" in confcrawl("import", "t.csv").stderr
    assert "1 unchanged" in confcrawl("import", "t.csv").stderr
