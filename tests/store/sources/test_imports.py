"""Which rows are one edition."""

from datetime import UTC, datetime

import pytest

from confcrawl.errors import InputError
from confcrawl.model.listing import Listing, Source
from confcrawl.store.reading import editions
from confcrawl.store.sources.imports import import_sources


@pytest.fixture
def add(database):
    def run(*rows, source="a.csv"):
        listings = [Listing(line, *row) for line, row in enumerate(rows, 2)]
        return database.run(
            import_sources, [Source("table", source, "", listings)], datetime(2026, 1, 1, tzinfo=UTC)
        )[0]

    return run


def urls(database, *names):
    return {edition.id: edition.url for edition in database.run(editions.select, names)}


def test_repeating_an_import_changes_nothing(add, database):
    rows = [("ABC", 2027, "https://abc.test/"), ("IEEE S&P", 2027, "https://sp.test/", "77")]
    assert len(add(*rows).added) == 2
    for source in ("a.csv", "a copy.csv"):
        again = add(*reversed(rows), source=source)
        assert (again.added, again.updated, len(again.editions)) == ([], {}, 2)
    assert urls(database) == {"abc-2027": "https://abc.test/", "77": "https://sp.test/"}


def test_an_edited_row_keeps_its_id(add, database):
    add(("ABC", 2027, "https://old.test/"), ("XYZ", 2027, "https://xyz.test/", "7"))
    assert add(
        ("ABC", 2027, "https://new.test/"), ("XYZW", 2027, "https://xyzw.test/", "7")
    ).updated.keys() == {2, 3}
    assert urls(database) == {"abc-2027": "https://new.test/", "7": "https://xyzw.test/"}
    assert list(urls(database, "xyz:2027")) == list(urls(database, "xyzw")) == ["7"]


def test_an_unchanged_file_does_not_undo_another_files_change(add, database):
    add(("ABC", 2027, "https://old.test/"))
    add(("ABC", 2027, "https://new.test/", "abc-2027"), source="fix.csv")
    add(("ABC", 2027, "https://old.test/"))
    assert urls(database) == {"abc-2027": "https://new.test/"}


def test_spellings_of_one_url_are_one_edition(add):
    add(("ABC", 2027, "https://abc.test/2027/"))
    assert add(("abc", 2027, "http://www.abc.test/2027/index.html#top"), source="b.csv").added == []


def test_rows_with_different_ids_are_different_editions(add, database):
    assert add(("ABC", 2027, "https://abc.test/", "1"), ("ABC", 2027, "https://abc.test/", "2")).added == [
        2,
        3,
    ]
    assert list(urls(database)) == ["1", "2"]


def test_two_series_with_one_name_stay_two(add, database):
    report = add(
        ("FSE", 2026, "https://software.test/2026"),
        ("FSE", 2026, "https://crypto.test/fse/2026"),
        ("FSE", 2027, "https://crypto.test/fse/2027"),
    )
    assert report.added == [2, 3, 4]
    with pytest.raises(InputError, match=r"more than one series(.|\n)*fse-2026 (.|\n)*fse-2026-2 "):
        urls(database, "FSE:2026")
    series = {edition.id: edition.series for edition in database.run(editions.select, [])}
    assert series == {"fse-2026": "fse-2026", "fse-2026-2": "fse-2026-2", "fse-2027": "fse-2026-2"}


def test_clashing_ids_are_refused_by_line(add, database):
    report = add(("ABC", 2027, "https://abc.test/", "1"), ("XYZ", 2027, "https://xyz.test/", "1"))
    assert [(r.line, r.message) for r in report.refused] == [(3, "the id '1' is already used on line 2")]
    (refusal,) = add(("XYZ", 2027, "https://xyz.test/", "1"), source="b.csv").refused
    assert "already belongs to ABC 2027" in refusal.message
    assert urls(database) == {"1": "https://abc.test/"}


@pytest.mark.parametrize(
    ("name", "advice"),
    [("ABD", "Did you mean ABC?"), ("ABC:2030", "known years are 2027"), ("ABC:soon", "such as ABC:2027")],
)
def test_an_unknown_name_gets_a_hint(add, database, name, advice):
    add(("ABC", 2027, "https://abc.test/"))
    with pytest.raises(InputError, match=advice):
        urls(database, name)
