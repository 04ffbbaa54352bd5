"""A directory's own table: seeding from it, and writing back."""

import json
from datetime import UTC, date, datetime, timedelta

import psycopg
import pytest
from psycopg.conninfo import make_conninfo
from scrapy.settings import Settings

from confcrawl.errors import InputError
from confcrawl.store.own_table.mapping import open_table
from confcrawl.store.own_table.seeding import seed
from confcrawl.store.policy.reasons import Reason
from confcrawl.store.reading import editions
from tests.support.nights import Nights
from tests.support.pages import DATES, home
from tests.support.program import wait_until
from tests.support.reader import ORIGIN
from tests.support.web import Reply

TABLE = """CREATE TABLE public."Conf List" (
    conf_no serial PRIMARY KEY, name text NOT NULL, yr integer, "Link" varchar(200), "due %" date,
    told timestamp, final text, opens timestamptz, tz text, town varchar(20), topics text[], rank text)"""
COLUMNS = {
    "id": "conf_no",
    "acronym": "name",
    "year": "yr",
    "url": "link",
    "tags": "topics",
    "paper": "due %",
    "notification": "told",
    "camera_ready": "final",
    "start": "opens",
    "timezone": "tz",
    "place": "town",
}
EXTENDED = DATES.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026")


def settings(columns=COLUMNS, **more):
    given = {"DIRECTORY_TABLE": "public.Conf List", "DIRECTORY_COLUMNS": json.dumps(columns)}
    return Settings(given | more)


class Directory:
    """Its first row is the edition that `night` crawls."""

    def __init__(self, confcrawl, database, read):
        self.sql, self._database = confcrawl.sql, database
        self.sql(TABLE)
        self.add(f"'ABC', 2027, '{ORIGIN}/'")
        self.night = Nights(database, read)
        self.night.table = database.run(open_table, settings())

    def add(self, cells):
        self.sql(f'INSERT INTO "Conf List" (name, yr, "Link", rank) VALUES ({cells}, \'A*\')')

    def edit(self, assignments):
        self.sql(f'UPDATE "Conf List" SET {assignments} WHERE conf_no = 1')

    def cells(self, columns='"due %"'):
        (row,) = self.sql(f'SELECT {columns} FROM "Conf List" WHERE conf_no = 1')
        return row if row[1:] else row[0]

    def seed(self):
        return self._database.run(seed, self.night.table, self.night.now)

    def editions(self):
        return {edition.id: edition for edition in self._database.run(editions.select, [])}

    def crawl(self, pages):
        self.seed()
        return self.night(pages)


@pytest.fixture
def directory(confcrawl, database, read):
    return Directory(confcrawl, database, read)


def test_a_night_fills_date_timestamp_and_text_columns_and_no_other(directory):
    directory.edit("final = 'TBA', told = '2027-02-10 17:00'")
    directory.crawl(home(DATES.replace("2026", "2026 AoE")))
    assert directory.cells('"due %", told::text, final, opens::date, tz, town, rank') == (
        *(date(2026, 12, 4), "2027-02-10 17:00:00", "2027-03-05", date(2027, 6, 23)),
        *("AoE", "Naples, Italy", "A*"),
    )
    version = directory.cells("xmin::text")
    directory.crawl(home(DATES))
    assert directory.cells("xmin::text") == version
    directory.crawl(home(EXTENDED.replace("February 10", "February 17")))
    assert directory.cells('"due %", told::text, tz') == (date(2026, 12, 11), "2027-02-17 17:00:00", None)


def test_dates_that_were_there_first_are_imported_values(directory):
    directory.edit("\"due %\" = '2026-12-04', told = '2027-02-12', final = '5 March 2027'")
    assert directory.crawl(home(EXTENDED)) == [("paper", "extended", "2026-12-04", "2026-12-11")]
    assert directory.cells("told::date, final") == (date(2027, 2, 12), "5 March 2027")
    assert [(hold["field"], hold["reason"]) for hold in directory.night.holds()] == [
        ("notification", Reason.IMPORTED)
    ]


def test_words_that_are_no_date_are_left_alone_and_named_once(directory):
    directory.edit("final = 'mid-March'")
    assert "final holds 'mid-March'" in directory.seed().remarks[0]
    directory.crawl(home(DATES))
    assert (directory.cells("final"), directory.seed().remarks) == ("mid-March", [])


def test_an_edit_while_the_site_is_being_read_survives_as_a_persons_value(directory):
    directory.crawl(home(DATES))
    visit = directory.night.look(home(EXTENDED.replace("February 10", "February 17")))
    directory.edit("\"due %\" = '2026-12-07', final = NULL")
    directory.night.store(visit)
    assert directory.cells('"due %", told::date, final') == (date(2026, 12, 7), date(2027, 2, 17), None)
    assert [hold["reason"] for hold in directory.night.holds()] == [Reason.LOCKED]


def test_a_row_that_names_another_site_by_then_is_not_written(directory):
    directory.seed()
    visit = directory.night.look(home(DATES))
    directory.edit("\"Link\" = 'https://elsewhere.test/'")
    directory.night.store(visit)
    assert (directory.night.visit.outcome, directory.cells()) == ("overtaken", None)


def test_a_row_that_the_table_refuses_costs_only_itself_and_all_of_it(directory):
    directory.crawl(home(DATES).replace("Naples, Italy", "San Francisco, USA"))
    assert directory.night.visit.outcome == "not written"
    assert "value too long" in directory.night.visit.detail
    assert (directory.cells(), directory.night.record["paper"]) == (None, None)


def test_the_row_moves_on_to_the_next_open_round_and_that_is_no_change(directory):
    rounds = "<h3>Round 1</h3><p>Paper submission: December 4, 2026<h3>Round 2</h3><p>Paper submission: March 5, 2027"
    directory.crawl(home(rounds))
    assert directory.cells() == date(2026, 12, 4)
    directory.night.now = datetime(2026, 12, 6, tzinfo=UTC)
    directory.seed()
    assert (directory.cells(), directory.night.changes()) == (date(2027, 3, 5), [])
    directory.edit("\"due %\" = '2027-03-09'")
    directory.seed()
    assert [round_["paper"] for round_ in directory.night.record["rounds"]] == ["2026-12-04", "2027-03-09"]


def test_rows_are_followed_as_they_are_added_changed_and_deleted(directory):
    directory.add("'XYZ 2028', NULL, 'xyz.test'")
    directory.add("'BAD', 2027, 'ftp://bad.test'")
    (remark,) = directory.seed().remarks
    assert remark.startswith("public.Conf List, id 3: not crawled: the URL")
    assert directory.editions()["2"].year == 2028

    directory.sql(
        "UPDATE \"Conf List\" SET \"Link\" = 'https://new.test/', topics = '{AI,DB}' WHERE conf_no = 2"
    )
    directory.seed()
    assert (directory.editions()["2"].url, directory.editions()["2"].tags) == (
        "https://new.test/",
        ("AI", "DB"),
    )
    directory.sql('DELETE FROM "Conf List" WHERE conf_no > 1')
    directory.seed()
    assert list(directory.editions()) == ["abc-2027"]


def test_a_row_moved_on_to_next_year_is_a_new_edition_without_last_years_dates(directory):
    directory.crawl(home(DATES))
    directory.night.now += timedelta(days=300)
    directory.edit("yr = 2028, told = '2028-02-01'")
    directory.seed()
    assert directory.cells('"due %", told::date') == (None, date(2028, 2, 1))
    assert directory.editions()["1-2028"].year == 2028
    assert directory.night.record["paper"] == "2026-12-04"


def test_a_mistyped_year_costs_no_edit_and_a_reused_id_inherits_nothing(directory):
    directory.crawl(home(DATES))
    directory.edit("\"due %\" = '2026-12-07'")
    for year in (2027, 2028, 2027):
        directory.edit(f"yr = {year}")
        directory.seed()
    directory.crawl(home(DATES))
    assert directory.cells('"due %", told::date') == (date(2026, 12, 7), date(2027, 2, 10))

    before = directory.night.changes()
    directory.edit("name = 'XYZ', \"Link\" = 'https://xyz.test/', \"due %\" = '2027-01-15'")
    directory.seed()
    assert directory.cells('"due %", told, town') == (date(2027, 1, 15), None, None)
    assert directory.night.changes() == before


def test_a_zone_is_taken_back_if_confcrawl_wrote_it_and_kept_if_a_person_did(directory, confcrawl):
    directory.crawl(home(DATES))
    directory.crawl(home(EXTENDED.replace("11, 2026", "11, 2026 AoE")))
    assert directory.cells("tz") == "AoE"
    confcrawl("undo", 2)
    directory.seed()
    assert directory.cells('"due %", tz') == (date(2026, 12, 4), None)
    directory.edit("tz = 'UTC', town = '? Rome'")
    directory.crawl(home(DATES.replace("December 4, 2026", "December 18, 2026 AoE")))
    assert directory.cells('"due %", tz, town') == (date(2026, 12, 18), "UTC", "? Rome")


def test_placeholders_count_as_empty_and_a_text_cell_keeps_its_time(directory):
    directory.edit("\"due %\" = 'infinity', opens = '9999-12-31', final = '2027-03-01 23:59 AoE'")
    directory.crawl(home(DATES.replace("March 5", "<s>March 1</s> March 5")))
    assert directory.cells('"due %", opens::date, final') == (
        date(2026, 12, 4),
        date(2027, 6, 23),
        "2027-03-05 23:59 AoE",
    )


def test_a_deferred_constraint_is_a_refusal_like_any_other(directory):
    directory.sql("""CREATE TABLE public.days (day date PRIMARY KEY);
        ALTER TABLE "Conf List" ADD FOREIGN KEY ("due %") REFERENCES days DEFERRABLE INITIALLY DEFERRED""")
    directory.crawl(home(DATES))
    assert directory.night.visit.outcome == "not written"


def test_an_edit_through_confcrawl_comes_after_what_was_done_to_the_row(directory, confcrawl):
    directory.crawl(home(DATES))
    directory.edit("\"due %\" = '2026-12-07', \"Link\" = 'https://new.test/'")
    confcrawl(
        "set",
        "ABC",
        "paper",
        "2026-12-20",
        *(f"--set={name}={value}" for name, value in settings().items() if name.startswith("DIRECTORY_")),
    )
    directory.seed()
    assert directory.cells() == date(2026, 12, 20)


def test_rows_are_added_only_if_allowed_and_not_again_once_deleted(directory, confcrawl, database):
    confcrawl.add(("NEW", 2027, "https://new.test/"))
    confcrawl("set", "NEW", "paper", "2026-12-20")
    count = 'SELECT count(*) FROM "Conf List"'
    directory.seed()
    assert directory.sql(count) == [(1,)]
    directory.night.table = database.run(open_table, settings(DIRECTORY_ADD_ROWS=True))
    directory.seed()
    directory.seed()
    assert directory.sql('SELECT name, "due %" FROM "Conf List" WHERE conf_no > 1') == [
        ("NEW", date(2026, 12, 20))
    ]
    assert list(directory.editions()) == ["abc-2027", "new-2027"]
    directory.sql('DELETE FROM "Conf List" WHERE conf_no > 1')
    directory.seed()
    directory.seed()
    assert directory.sql(count) == [(1,)]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (settings(COLUMNS | {"paper": "due"}), 'no column "due"; did you mean "due %"'),
        (settings(COLUMNS | {"deadline": "rank"}), '"deadline" is no key of the record'),
        (settings(COLUMNS | {"end": "yr"}), '"yr" is of type int4'),
        (settings(COLUMNS | {"abstract": "due %"}), 'given for both "paper" and "abstract"'),
        (settings({"id": "conf_no"}), 'it needs a column for "url"'),
        (settings(DIRECTORY_COLUMNS="{id: conf_no}"), "must map the record's keys"),
        (settings(DIRECTORY_COLUMNS=""), "go together"),
        (settings(DIRECTORY_TABLE='x"; DROP TABLE y; --'), "no such table"),
    ],
)
def test_a_wrong_mapping_is_named(confcrawl, database, given, message):
    confcrawl.sql(TABLE)
    with pytest.raises(InputError, match=message):
        database.run(open_table, given)


def test_the_whole_way_with_the_least_rights(confcrawl, serve, tmp_path):
    """The grants are those of docs/reference/directory-table.md."""
    first, second = (serve({"/": home(DATES, f"{name} 2027")}) for name in ("ABC", "XYZ"))
    role = f"crawler_{tmp_path.name}_{id(first)}"[-60:]
    confcrawl.sql(f"""{TABLE};
        INSERT INTO "Conf List" (name, yr, "Link") VALUES ('ABC', 2027, '{first.url}'), ('XYZ', 2027, '{second.url}');
        CREATE ROLE "{role}" LOGIN; CREATE SCHEMA confcrawl AUTHORIZATION "{role}";
        GRANT SELECT (conf_no, name, yr, "Link", "due %") ON "Conf List" TO "{role}" """)
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = make_conninfo(confcrawl.database_url, user=role)
    with (confcrawl.home / "settings.toml").open("a") as file:
        file.write(
            'DIRECTORY_TABLE = "Conf List"\n[DIRECTORY_COLUMNS]\n'
            'id = "conf_no"\nacronym = "name"\nyear = "yr"\nurl = "Link"\npaper = "due %"\n'
        )
    assert 'lacks UPDATE on "due %"' in confcrawl("crawl", status=2).stderr
    assert not first.hits
    confcrawl.sql(f'GRANT UPDATE ("due %") ON "Conf List" TO "{role}"')

    def due():
        return [
            day and day.day for (day,) in confcrawl.sql('SELECT "due %" FROM "Conf List" ORDER BY conf_no')
        ]

    rehearsed = [
        (r["id"], r["action"], r["field"], r["new"]) for r in confcrawl.records("crawl", "--dry-run")
    ]
    assert {("1", "write", "paper", "2026-12-04"), ("2", "column", "due %", "2026-12-04")} < set(rehearsed)
    assert (due(), confcrawl.records("runs"), confcrawl.records("export")) == ([None, None], [], [])
    assert confcrawl("crawl").stderr.startswith("Run 1 finished")
    assert due() == [4, 4]

    first.pages["/"], second.pages["/"] = home(EXTENDED), Reply(home(EXTENDED, "XYZ 2027"), delay=2)
    seen = len(second.paths)
    process = confcrawl.start("crawl")
    wait_until(lambda: len(second.paths) > seen)
    with psycopg.connect(confcrawl.database_url) as by_hand:  # still open when the crawl gets to that row
        by_hand.execute('UPDATE "Conf List" SET "due %" = \'2026-12-07\' WHERE conf_no = 2')
        wait_until(lambda: confcrawl.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
    confcrawl.finish(process)
    assert due() == [11, 7]
    confcrawl("undo", 2)
    assert due() == [4, 7]
    confcrawl("review", "accept", "all")
    confcrawl("set", "ABC", "paper", "2026-12-20")
    assert due() == [20, 11]
