"""Importing the five formats."""

from datetime import date
from pathlib import Path

import pytest
import vobject
import yaml
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.errors import InputError
from confcrawl.formats.directories import splices
from confcrawl.formats.directories.files import read_file
from confcrawl.formats.directories.nodes import parse
from confcrawl.formats.directories.spelling import days_text, read_days
from tests.support.directories import CCFDDL, HUGGINGFACE, PAPERSWITHCODE, SAMPLES, SEC_DEADLINES, ccfddl

GIST = ("acronym", "year", "paper", "start", "end", "place")


def schedule_of(text):
    return read_file(Path("x.yml"), text.encode()).entries[0].listing.schedule


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_detected_and_survives_its_own_export(confcrawl, keep, name):
    kept = keep(SAMPLES[name])
    assert f"({name})" in kept.said
    record = confcrawl.directory()["abc-2027"]
    assert [record[key] for key in GIST] == [
        "ABC",
        2027,
        "2026-12-04",
        "2027-06-23",
        "2027-06-26",
        "Naples, Italy",
    ]
    assert record["paper_instant"].startswith("2026-12-05T11:59")
    assert "0 editions added, 0 updated" in kept.again()
    for other in SAMPLES:
        exported = read_file(
            Path("x.yml"), confcrawl("export", "ABC:2027", "--format", other).stdout.encode()
        )
        (listing,) = exported.source.listings
        days = {
            str(step): value.text
            for step, value in listing.schedule.headline(listing.schedule.rounds[0].due).items()
        }
        assert (exported.dialect.name, listing.acronym) == (other, "ABC")
        assert days.items() >= {key: record[key] for key in ("paper", "start", "end")}.items()


@pytest.mark.parametrize(
    ("rows", "rounds", "others"),
    [
        (
            [("10-01", "Abstracts Due"), ("10-08", "Submissions Due")],
            [{"abstract": "10-01", "paper": "10-08"}],
            [],
        ),
        (
            [("10-01", "Paper registration"), ("10-08", "Full paper")],
            [{"abstract": "10-01", "paper": "10-08"}],
            [],
        ),
        ([("10-08", "Research Track"), ("11-20", "Industry Track")], [{"paper": "10-08"}], ["industry"]),
        ([("10-08", "Regular Paper"), ("11-20", "Encore Paper")], [{"paper": "10-08"}], ["other"]),
        (
            [("07-08", "First Review Cycle"), ("11-20", "Second (usual) round")],
            [{"paper": "07-08"}, {"paper": "11-20"}],
            [],
        ),
        ([("07-08", "Round 1"), ("09-01", "Submission of Revisions")], [{"paper": "07-08"}], ["main"]),
        ([("10-08", "Mandatory abstract a week before; posters later")], [{"paper": "10-08"}], []),
    ],
)
def test_a_rows_comment_gives_its_role(rows, rounds, others):
    schedule = schedule_of(ccfddl(*((f"2026-{day} 23:59:59", comment) for day, comment in rows)))
    assert [{k: v.text[5:] for k, v in each.deadlines.items()} for each in schedule.rounds] == rounds
    assert [other.track for other in schedule.others] == others


@pytest.mark.parametrize(
    ("zone", "named", "instant"),
    [
        ("Etc/GMT+8", "Etc/GMT+8", "2026-12-05T07:59:00Z"),
        ("UTC+8", "UTC+8", "2026-12-04T15:59:00Z"),
        ("GMT+02", "UTC+2", "2026-12-04T21:59:00Z"),
        ("UTC-08", "UTC-8", "2026-12-05T07:59:00Z"),
        ("UTC+0", "UTC", "2026-12-04T23:59:00Z"),
        ("PT", "PT", "2026-12-05T07:59:00Z"),
        ("Asia/Kolkata", "Asia/Kolkata", "2026-12-04T18:29:00Z"),
        ("Mars/Olympus", None, None),
    ],
)
def test_zone_spellings(confcrawl, keep, zone, named, instant):
    said = keep(PAPERSWITHCODE.replace("UTC-12", zone)).said
    record = confcrawl.directory()["abc-2027"]
    assert (record["paper"], record["timezone"], record["paper_instant"]) == ("2026-12-04", named, instant)
    assert ("data.yml:7: 'Mars/Olympus' is no zone" in said) == (named is None)


def test_a_default_zone_is_assumed_and_templates_are_expanded(confcrawl, keep):
    keep(SEC_DEADLINES)
    directory = confcrawl.directory()
    assert (directory["abc-2027"]["timezone"], directory["abc-2027"]["deadlines"][0]["assumed"]) == (
        None,
        ["zone"],
    )
    assert [each["paper"] for each in directory["xyz-2026"]["rounds"]] == ["2025-10-15", "2026-01-15"]
    deadline, _ = vobject.readOne(confcrawl("export", "ABC", "--format", "ics").stdout).vevent_list
    assert f"{deadline.dtstart.value:%d %H:%M}" == "05 11:59"
    assert "zone is assumed" in deadline.description.value


def test_tbd_and_a_bad_entry_cost_only_themselves(confcrawl):
    text = CCFDDL.replace("'2025-12-05 23:59:59'", "TBD").replace(
        "link: https://abc.test/2027/", "link: soon"
    )
    (confcrawl.folder / "db").mkdir()
    (confcrawl.folder / "db/abc.yml").write_text(text)
    (confcrawl.folder / "db/broken.yml").write_text("- year: 2027\n link: [")
    (confcrawl.folder / "db/types.yml").write_text("- name: Birds\n  sub: DS\n")
    said = confcrawl("import", "db", status=2).stderr
    assert "abc.yml:18: not imported: the URL 'soon'" in said
    assert "broken.yml:2: this is not valid YAML" in said
    assert "types.yml" not in said
    assert [(r["id"], r["paper"], r["start"]) for r in confcrawl.records("export")] == [
        ("abc-2026", None, "2026-06-22")
    ]


def test_a_wrong_year_and_an_impossible_order_are_flagged_and_first_in_review(confcrawl, keep):
    keep(HUGGINGFACE.replace("2026-12-04", "2026-12-01"), "a.yml")
    keep(CCFDDL, "b.yml")
    assert (
        "may mean 2027-01-11"
        in keep(ccfddl("2026-01-11 23:59:59", title="OLD", link="https://old.test/")).said
    )
    keep(
        PAPERSWITHCODE.replace("ABC", "ODD").replace("abc", "odd").replace("2026-11-27", "2026-12-09"),
        "c.yml",
    )
    holds = confcrawl.records("review")
    assert [(h["edition"], h["new"]) for h in holds] == [
        ("odd-2027", None),
        ("old-2027", "2027-01-11"),
        ("abc-2027", "2026-12-04"),
    ]
    assert confcrawl.directory()["old-2027"]["paper"] == "2026-01-11"
    confcrawl("review", "accept", holds[1]["id"])
    assert "+        - deadline: '2027-01-11 23:59:59'" in confcrawl("sync", "data.yml", "--dry-run").stdout


def test_a_dry_run_shows_each_change_and_stores_nothing(confcrawl, keep):
    kept = keep(SEC_DEADLINES)
    kept.edit("2026-12-04", "2026-12-11")
    shown = confcrawl("import", "data.yml", "--dry-run").stdout
    assert shown == "data.yml:2: update abc-2027: paper 2026-12-04 23:59 AoE -> 2026-12-11 23:59 AoE\n"
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-04"


@pytest.mark.parametrize(
    "text", ["year: " + "[" * 100_000, "- year: \x01", "- year: *nothing", "year: 1\n---\nyear: 2"], ids=len
)
def test_hostile_yaml_is_refused_by_line(text):
    with pytest.raises(InputError, match=r"x\.yml:\d+: this is not valid YAML"):
        read_file(Path("x.yml"), text.encode())


@given(
    st.text(st.characters(categories=("L", "N", "P", "S")) | st.just(" "), max_size=12),
    st.sampled_from(["x", "'x'", '"x"', ""]),
)
def test_any_text_is_written_so_that_it_reads_back(text, old):
    for frame in ("é: 中\nk: {} # note\nz: 1\n", "\ufeff{{é: 中, k: {}, z: 1}}"):
        source = frame.format(old or "x" * frame.endswith("}"))
        edited = splices.spliced(source, [splices.replace_scalar(source, parse(source).get("k"), text)])
        assert yaml.safe_load(edited) == {"é": "中", "k": text, "z": 1}


@given(
    st.dates().map(lambda day: day.replace(year=2027, day=min(day.day, 28))),
    st.integers(0, 6),
    st.sampled_from(["June 1-3, 2020", "Jun 1 - Jun 3, 2020", "June 1–3, 2020", "May 30-June 2, 2020"]),
)
def test_days_are_written_so_that_they_read_back(start, length, like):
    end = start.fromordinal(start.toordinal() + length)
    assert read_days(days_text(start, end, like, 2027), 2027) == (start, end)


def test_days_in_another_year_than_the_editions_say_so():
    assert days_text(date(2028, 1, 10), date(2028, 1, 15), "May 1-2", 2027) == "January 10-15, 2028"
    assert days_text(date(2027, 12, 9), date(2026, 12, 15), "May 1-2", 2027) == "December 9"


def test_days_that_are_unclear_are_named_and_left_out(confcrawl):
    for days, start in (
        ("June 23 - June 23, 2027", "2027-06-23"),
        ("June 23 & 26, 2027", None),
        ("June 2027", None),
    ):
        (confcrawl.folder / "abc.yml").write_text(CCFDDL.replace("June 23 - June 26, 2027", days))
        said = confcrawl("import", "abc.yml").stderr
        assert confcrawl.directory()["abc-2027"]["start"] == start
        assert ("abc.yml:25" in said) == ("&" in days)
