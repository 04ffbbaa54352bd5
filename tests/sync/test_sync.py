"""Writing changes back."""

import pytest
import yaml

from tests.store.sources.test_identity import CALL
from tests.support.directories import (
    CCFDDL,
    HUGGINGFACE,
    PAPERSWITHCODE,
    PYTHON_DEADLINES,
    SAMPLES,
    SEC_DEADLINES,
    ccfddl,
)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "saved", [lambda text: text.encode(), lambda text: text.replace("\n", "\r\n").rstrip().encode("utf-16")]
)
def test_one_moved_deadline_changes_only_its_own_bytes(confcrawl, keep, name, saved):
    kept = keep(saved(SAMPLES[name]))
    confcrawl("sync", kept.path, "--past")
    assert kept.path.read_bytes() == saved(SAMPLES[name])
    confcrawl("set", "ABC:2027", "paper", "2026-12-11")
    assert "2026-12-11" in confcrawl("sync", kept.path, "--dry-run").stdout
    assert kept.path.read_bytes() == saved(SAMPLES[name])
    for _ in range(2):
        confcrawl("sync", kept.path)
        assert kept.path.read_bytes() == saved(SAMPLES[name].replace("2026-12-04", "2026-12-11"))


def test_it_writes_in_the_entrys_own_zone_and_never_what_means_the_same(confcrawl, keep):
    kept = keep(ccfddl("2026-12-05 11:59:59", zone="UTC+0"))
    confcrawl("set", "ABC:2027", "paper", "2026-12-04 23:59 AoE")
    assert kept.sync() == []
    confcrawl("set", "ABC:2027", "paper", "2026-12-11 23:59 AoE")
    assert kept.sync()[1:] == ["+         - deadline: '2026-12-12 11:59:59'"]


def test_rows_are_found_by_role_and_an_unknown_one_is_never_edited(confcrawl, keep):
    rows = (
        ("2026-12-04 23:59:59", "Encore Paper"),
        ("2026-11-27 23:59:59", "Abstracts Due"),
        ("2026-12-04 23:59:59", "Papers Due"),
    )
    kept = keep(ccfddl(*rows))
    confcrawl("set", "ABC:2027", "paper", "2026-12-11")
    confcrawl("set", "ABC:2027", "abstract", "2026-12-04")
    kept.sync()
    assert kept.path.read_text() == ccfddl(
        rows[0], (rows[0][0], rows[1][1]), ("2026-12-11 23:59:59", rows[2][1])
    )


def test_templates_stay_templates(confcrawl, keep):
    kept = keep(SEC_DEADLINES)
    confcrawl("set", "XYZ:2026", "paper", "2025-12-29", "--round", "2")
    assert kept.sync() == ['-     - "%y-01-15 23:59"', '+     - "%Y-12-29 23:59"']


def test_a_first_extension_stands_beside_the_call(confcrawl, keep):
    kept = keep(PYTHON_DEADLINES.replace("  cfp_ext: '2026-12-04 23:59:00'\n", ""))
    confcrawl("set", "ABC:2027", "paper", "2026-12-04")
    kept.sync()
    assert kept.path.read_text() == PYTHON_DEADLINES


def test_a_zone_that_the_format_lacks_is_converted_and_the_assumption_is_said(keep, imported_nights):
    kept = keep(ccfddl("TBD"))
    imported_nights()(CALL.format("April 9, 2027 (CEST)").replace("March 19", "May 14"))
    assert kept.sync("--pull-request") == [
        "-         - deadline: 'TBD'",
        "+         - deadline: '2027-04-09 09:59:59'",
    ]
    assert "“Paper submission deadline: April 9, 2027" in kept.result.stdout
    assert "([source](<http://site.invalid/>))" in kept.result.stdout
    assert "Assumed, since it is not stated: the time 23:59." in kept.result.stdout


def test_a_comment_that_names_a_date_is_flagged(confcrawl, keep):
    kept = keep(PAPERSWITHCODE)
    confcrawl("set", "ABC:2027", "abstract", "2026-12-01", "--note", "[mail](x) from @chair")
    kept.sync("--pull-request")
    assert "may need changing too: Abstracts are due on Nov 27, 2026." in kept.result.stdout
    assert "\\[mail\\](x) from \\@\u2060chair" in kept.result.stdout


def test_a_value_changed_in_the_file_is_not_overwritten(confcrawl, keep):
    kept = keep(CCFDDL)
    confcrawl("set", "ABC:2027", "paper", "2026-12-11")
    confcrawl("set", "ABC:2027", "end", "2027-06-27")
    kept.edit("2026-12-04", "2026-12-08")
    assert kept.sync() == ["-       date: June 23 - June 26, 2027", "+       date: June 23 - June 27, 2027"]
    assert "has changed there since it was imported" in kept.result.stderr


def test_an_edit_that_was_turned_down_is_not_offered_again(keep, imported_nights):
    kept, night = keep(SEC_DEADLINES), imported_nights()
    night(CALL.format("<s>December 4, 2026</s> December 11, 2026"))
    assert len(kept.sync()) == 2
    kept.path.write_text(SEC_DEADLINES)
    kept.again()
    assert (kept.sync(), night.record["paper"]) == ([], "2026-12-11")
    assert "turned down" in kept.result.stderr
    assert len(kept.sync("--again")) == 2
    # Its own edit, merged late, is nobody's word against the next extension.
    night(CALL.format("<s>December 11, 2026</s> December 18, 2026"))
    kept.again()
    assert kept.sync()[1] == '+   deadline: ["2026-12-18 23:59"]'


def test_editions_long_over_are_written_only_on_request(confcrawl, keep, imported_nights):
    kept = keep(CCFDDL)
    imported_nights()(CALL.format("<s>December 4, 2026</s> December 11, 2026"))
    confcrawl.env["CONFCRAWL_NOW"] = "2028-01-01T00:00:00Z"
    assert (kept.sync(), len(kept.sync("--past"))) == ([], 2)


def test_steps_and_rounds_are_added_as_their_neighbours_are_written(confcrawl, keep):
    one, other = keep(CCFDDL, "a.yml"), keep(HUGGINGFACE, "b.yml")
    confcrawl("set", "ABC:2027", "notification", "2027-03-19")
    confcrawl("set", "ABC:2027", "paper", "2027-02-12", "--round", "new")
    assert one.sync() == ["+         - deadline: '2027-02-12 23:59:59'"]
    added = [line[1:].strip() for line in other.sync()]
    assert len(added) == 8
    assert {"label: Author notification", "label: Paper submission deadline (Round 2)"} < {*added}
    before = confcrawl.directory()["abc-2027"]["rounds"]
    confcrawl("import", "a.yml", "b.yml")
    assert (confcrawl.directory()["abc-2027"]["rounds"], one.sync(), other.sync()) == (before, [], [])


def add_2028(confcrawl, name="ABC"):
    confcrawl.add((name, 2028, f"https://{name.lower()}.test/2028/"))
    for field, value in (("paper", "2027-12-03 17:00 CET"), ("start", "2028-06-29"), ("end", "2028-07-02")):
        confcrawl("set", f"{name}:2028", field, value)


def test_a_new_edition_follows_the_directorys_habits_and_is_offered_once(confcrawl, keep):
    kept = keep(CCFDDL)
    add_2028(confcrawl)
    kept.sync()
    assert kept.path.read_text() == CCFDDL + (
        "    - year: 2028\n      id: abc2028\n      link: https://abc.test/2028/\n      timeline:\n"
        "        - deadline: '2027-12-03 17:00:00'\n      timezone: UTC+1\n"
        "      date: June 29 - July 2, 2028\n      place: TBD\n"
    )
    confcrawl("set", "ABC:2028", "place", "Yes: #1")
    assert kept.sync() == ["-       place: TBD", "+       place: 'Yes: #1'"]
    kept.path.write_text(CCFDDL)
    assert kept.sync() == []


def test_a_new_edition_goes_into_the_current_file_and_not_the_archive(confcrawl, keep):
    keep(PYTHON_DEADLINES, "d/archive.yml")
    current = keep(
        PYTHON_DEADLINES.replace("ABC", "XYZ").replace("abc", "xyz").replace("Bird", "Zoo"),
        "d/conferences.yml",
    )
    add_2028(confcrawl)
    assert "its place is not known yet" in confcrawl("sync", "d").stderr
    confcrawl("set", "ABC:2028", "place", "Turku, Finland")
    confcrawl("sync", "d")
    assert current.path.read_text().startswith(
        "---\n\n- conference: ABC\n  alt_name: BirdCon\n  year: 2028\n"
    )
    assert "cfp: '2027-12-03 17:00:00'\n  timezone: Etc/GMT-1\n" in current.path.read_text()


def test_an_entry_rolls_over_in_place_once_its_deadlines_are_past(confcrawl, keep):
    kept = keep(SEC_DEADLINES)
    add_2028(confcrawl, "ABC")
    add_2028(confcrawl, "XYZ")
    assert [line for line in kept.sync("--pull-request") if line[0] == "+"] == [
        "+   year: 2028",
        "+   link: https://xyz.test/2028/",
        '+     - "%Y-12-03 04:00"',
        '+   date: "June 29 - July 2"',
        "+   place: TBA",
    ]
    assert "carried over from 2026: Together with BIG 2026" in kept.result.stdout
    assert "ABC 2028 is not added: 2027 still has a deadline open" in kept.result.stderr
    kept.again()
    assert list(confcrawl.directory()) == ["abc-2027", "abc-2028", "xyz-2026", "xyz-2028"]


def test_text_that_two_entries_share_is_left_alone(confcrawl, keep):
    shared = SEC_DEADLINES.replace("place: Naples", "place: &here Naples").replace("Oslo, Norway", "*here")
    kept = keep(shared)
    confcrawl("set", "ABC:2027", "place", "Rome, Italy")
    confcrawl("set", "ABC:2027", "paper", "2026-12-11")
    kept.sync()
    assert kept.path.read_text() == shared.replace("2026-12-04", "2026-12-11")
    assert "edit it by hand" in kept.result.stderr


def test_a_file_that_was_never_imported(confcrawl):
    (confcrawl.folder / "x.yml").write_text(CCFDDL)
    assert "Run `confcrawl import`" in confcrawl("sync", "x.yml", status=2).stderr


@pytest.mark.parametrize(
    ("deadline", "written"),
    [
        ("April 9, 2027, 23:59 AoE<li>Paper submission: April 9, 2027, 23:59 UTC", "2027-04-09 11:59:59"),
        ("April 9, 2027, 17:00", "2027-04-09 03:00:00"),  # it may be the time in Naples
        ("April 9, 2027, 17:00 CST", "2027-04-08 21:00:00"),  # or in Beijing
        ("April 9, 2027</ul><p>Deadlines are not AoE.<ul>", "2027-04-09 09:59:59"),
    ],
)
def test_in_doubt_it_writes_the_earliest_instant_that_the_site_may_mean(
    keep, imported_nights, deadline, written
):
    kept = keep(ccfddl("TBD"))
    imported_nights()(CALL.format(deadline).replace("March 19", "May 14"))
    assert kept.sync("--pull-request")[1:] == [f"+         - deadline: '{written}'"]
    assert "Assumed" in kept.result.stdout


def test_a_pull_request_quotes_the_note_that_gives_the_zone(keep, imported_nights):
    kept = keep(ccfddl("TBD"))
    imported_nights()(
        CALL.format("April 9, 2027").replace("March 19", "May 14") + "<p>All deadlines are 23:59 UTC."
    )
    assert kept.sync("--pull-request")[1:] == ["+         - deadline: '2027-04-09 11:59:59'"]
    assert "All deadlines are 23:59 UTC" in kept.result.stdout


def test_a_removed_edition_is_left_as_it_is(confcrawl, keep):
    kept = keep(ccfddl("2026-12-04 23:59:59"))
    confcrawl("remove", "ABC:2027")
    assert kept.sync() == []
    assert kept.result.stderr == "Nothing to write.\n"


def test_a_corrected_link_leaves_the_files_own_deadline(confcrawl, keep, imported_nights):
    keep(ccfddl("2026-12-04 23:59:59"))
    imported_nights()(CALL.format("December 4, 2026"))
    confcrawl("set", "ABC:2027", "url", "https://elsewhere.test/2027/")
    record = confcrawl.directory()["abc-2027"]
    assert (record["paper"], record["notification"]) == ("2026-12-04", None)
    assert record["evidence"]["paper"]["source"] == "import"


def test_an_old_key_moves_and_goes_with_the_row_that_it_repeats(confcrawl, keep):
    both = HUGGINGFACE.replace("  city:", "  deadline: '2026-12-05 11:59:59'\n  timezone: UTC\n  city:")
    kept = keep(both)
    confcrawl("set", "ABC:2027", "paper", "2026-12-11")
    kept.sync()
    assert kept.path.read_text() == both.replace("12-04", "12-11").replace("12-05", "12-12")
    kept.again()
    confcrawl("set", "ABC:2027", "paper", "none")
    kept.sync()
    (entry,) = yaml.safe_load(kept.path.read_text())
    assert [row["label"] for row in entry["deadlines"]] == ["Abstract registration", "Posters deadline"]
    assert entry["deadline"] is None


def test_an_empty_list_of_rows_becomes_a_block_and_its_note_is_flagged(keep, imported_nights):
    head, tail = HUGGINGFACE.split("  deadlines:")[0], HUGGINGFACE[HUGGINGFACE.index("  city:") :]
    kept = keep(f"{head}  deadlines: []  # soon\n{tail}  note: Dates to follow.\n")
    imported_nights()(CALL.format("December 4, 2026"))
    assert kept.sync("--pull-request")[:5] == [
        "-   deadlines: []  # soon",
        "+   deadlines:  # soon",
        "+     - type: paper",
        "+       label: Paper submission deadline",
        "+       date: '2026-12-04 23:59:59'",
    ]
    assert "; notification 2027-03-19" in kept.result.stdout
    assert "may be outdated: Dates to follow." in kept.result.stdout


def test_a_new_ccfddl_entry_has_an_offset_for_pacific_time(confcrawl, keep):
    kept = keep(ccfddl("2026-12-04 23:59:59", zone="PT"))
    add_2028(confcrawl)
    confcrawl("set", "ABC:2028", "paper", "2027-12-03 17:00 PT")
    added = "\n".join(kept.sync())
    assert "deadline: '2027-12-03 17:00:00'" in added
    assert "timezone: UTC-8" in added


def test_a_second_round_before_the_first_is_questioned(keep):
    kept = keep(ccfddl(("2027-01-14 23:59:00", "first round"), ("2026-04-29 23:59:00", "second round")))
    assert "'2026-04-29 23:59:00' is of round 2, yet before round 1; its year is probably wrong" in kept.said


def test_a_rebuttal_gets_a_row_where_the_format_has_one_and_then_moves(confcrawl, keep):
    kept = keep(SAMPLES["huggingface"])
    confcrawl("set", "ABC", "rebuttal", "2027-01-20")
    confcrawl("set", "ABC", "artifact", "2027-03-01")
    assert [line.strip("+ ") for line in kept.sync() if "type" in line or "date" in line] == [
        "- type: rebuttal_end",
        "date: '2027-01-20 23:59:59'",
    ]
    kept.again()
    assert not kept.sync()
    confcrawl("set", "ABC", "rebuttal", "2027-01-22")
    assert [line.split()[2] for line in kept.sync()] == ["'2027-01-20", "'2027-01-22"]


def test_a_rebuttal_row_of_ccfddl_is_moved_but_never_added_or_overwritten(confcrawl, keep):
    kept = keep(ccfddl(("2026-12-04 23:59:59", "Paper submission"), ("2027-01-20 23:59:59", "Rebuttal")))
    confcrawl("set", "ABC", "rebuttal", "2027-01-22")
    confcrawl("set", "ABC", "supplementary", "2026-12-11")
    assert [line.split()[3] for line in kept.sync()] == ["'2027-01-20", "'2027-01-22"]
    kept.edit("2027-01-22", "2027-01-25")
    assert not kept.sync()
    assert "import it first" in kept.result.stderr
