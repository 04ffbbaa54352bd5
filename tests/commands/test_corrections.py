"""A maintainer can put any mistake right."""

import pytest

from tests.support.nights import Nights
from tests.support.pages import DATES, USUAL, days_of, home

ABC_2026, ABC, XYZ = (
    (acronym, year, f"https://{acronym.lower()}.test/{year}/")
    for acronym, year in (("ABC", 2026), ("ABC", 2027), ("XYZ", 2027))
)
CCFDDL = """- title: {name}
  description: Conference on {name} Orchards
  sub: MX
  rank: {{ccf: C}}
  dblp: orchard
  confs:
    - year: 2027
      id: {name}27
      link: https://orchard.test/2027/
      timeline:
        - deadline: '2026-12-04 23:59:59'
      timezone: AoE
      date: June 23-26, 2027
      place: Lisbon, Portugal
"""


def test_a_removed_edition_leaves_the_feeds_and_no_import_brings_it_back(confcrawl):
    confcrawl.add(ABC, XYZ)
    confcrawl("set", "ABC:2027", "paper", "2026-12-04")
    before = confcrawl.directory()
    confcrawl("remove", "ABC:2027")
    for rows in ((ABC, XYZ), (ABC, XYZ, ABC_2026)):
        assert "1 left out, as you have removed" in confcrawl.add(*rows).stderr
    assert list(confcrawl.directory()) == ["abc-2026", "xyz-2027"]
    assert confcrawl.records("changes", "--since", "7d") == []
    assert "ABC 2027" not in confcrawl("export", "--format", "ics").stdout
    assert "remove --undo ABC:2027" in confcrawl("export", "ABC:2027", status=2).stderr
    assert "abc-2027" in confcrawl("remove", "--list").stdout

    confcrawl("remove", "--undo", "ABC:2027")
    assert confcrawl.directory()["abc-2027"] == before["abc-2027"]
    assert len(confcrawl.records("changes", "--since", "7d")) == 1


def test_a_removed_series_keeps_its_later_editions_out(confcrawl):
    confcrawl.add(ABC_2026, XYZ)
    confcrawl("remove", "ABC")
    confcrawl.add(ABC_2026, ABC, XYZ)
    assert list(confcrawl.directory()) == ["xyz-2027"]
    confcrawl("remove", "--undo", "ABC")
    assert list(confcrawl.directory()) == ["abc-2026", "abc-2027", "xyz-2027"]


def test_one_wrong_name_removes_nothing(confcrawl):
    confcrawl.add(ABC, XYZ)
    assert "no edition 'QRS'" in confcrawl("remove", "ABC", "QRS", status=2).stderr
    assert len(confcrawl.directory()) == 2


def test_an_import_names_what_has_left_its_file(confcrawl):
    confcrawl.add(ABC, XYZ)
    assert "no longer listed, but kept: xyz-2027." in confcrawl.add(ABC).stderr
    assert "no longer listed" not in confcrawl.add(ABC).stderr
    assert len(confcrawl.directory()) == 2


@pytest.mark.parametrize(
    ("field", "typed", "wanted"),
    [("acronym", "ABCD", "ABCD"), ("year", "2028", 2028), ("tags", "DB, lab", ["DB", "lab"])],
)
def test_a_corrected_heading_outlasts_imports_and_is_in_the_history(confcrawl, field, typed, wanted):
    confcrawl.add(ABC)
    confcrawl("set", "abc-2027", field, typed, "--note", "Says the chair")
    confcrawl.add(ABC, XYZ)
    confcrawl.add(("ABC", 2027, f"{ABC[2]}index.html"), XYZ)
    assert confcrawl.directory()["abc-2027"][field] == wanted
    (change,) = confcrawl.records("changes", "abc-2027", "--all")
    assert (change["field"], change["new"], change["quote"]) == (field, typed, "Says the chair")


def test_a_file_that_follows_a_corrected_year_makes_no_twin(confcrawl):
    confcrawl.add(ABC)
    confcrawl("set", "abc-2027", "year", "2028")
    confcrawl.add(("ABC", 2028, ABC[2]))
    assert list(confcrawl.directory()) == ["abc-2027"]
    assert "is not one from" in confcrawl("set", "abc-2027", "year", "28", status=2).stderr


def test_an_entry_renamed_in_its_file_stays_one_edition(confcrawl):
    for name in ("OLDN", "NEWN"):
        (confcrawl.folder / "orchard.yml").write_text(CCFDDL.format(name=name))
        confcrawl("import", "orchard.yml")
        confcrawl.add((f"T{name}", 2027, "https://table.test/"))
    assert {key: record["acronym"] for key, record in confcrawl.directory().items()} == {
        "oldn-2027": "NEWN",
        "toldn-2027": "TNEWN",
    }


@pytest.mark.parametrize("by", ["set", "import"])
def test_a_corrected_url_drops_what_the_wrong_site_said(confcrawl, serve, by):
    wrong, right = serve({"/": home(DATES)}), serve({"/": home("<p>Paper submission: January 8, 2027")})
    confcrawl.add(("ABC", 2027, wrong.url))
    confcrawl.crawl()
    confcrawl("set", "abc-2027", "place", "Capri, Italy")
    if by == "set":
        assert "Dropped 5 values" in confcrawl("set", "abc-2027", "url", right.url).stderr
    else:
        confcrawl.add(("ABC", 2027, right.url))
    confcrawl("reread")
    record = confcrawl.directory()["abc-2027"]
    assert (days_of(record), record["place"]) == ({}, "Capri, Italy")
    history = confcrawl.records("changes", "abc-2027", "--all")
    assert [(c["old"], c["new"]) for c in history if c["field"] == "url"] == [(wrong.url, right.url)]
    confcrawl.crawl()
    assert confcrawl.directory()["abc-2027"]["paper"] == "2027-01-08"


def test_another_page_of_the_same_site_drops_nothing(confcrawl, database, read):
    night = Nights(database, read)
    night(home(DATES))
    confcrawl("set", "abc-2027", "url", f"{night.edition.url}cfp.html")
    assert night.record["paper"] == USUAL["paper"]


def test_unlocking_a_removed_value_lets_it_be_read_again(confcrawl, database, read):
    night = Nights(database, read)
    night(home(DATES))
    confcrawl("set", "abc-2027", "notification", "none", "--note", "That is the workshop's")
    assert confcrawl.records("changes", "abc-2027")[-1]["quote"] == "That is the workshop's"
    assert "may be written again" in confcrawl("set", "abc-2027", "notification", "--unlock").stderr
    night(home(DATES))
    assert night.record["notification"] == USUAL["notification"]


def test_undo_can_keep_to_one_edition(confcrawl, serve):
    host = serve({f"/{name}/": home(DATES, f"{name} 2027") for name in ("ABC", "XYZ")})
    confcrawl.add(*((name, 2027, f"{host.url}/{name}/") for name in ("ABC", "XYZ")))
    confcrawl.crawl()
    host.pages = {path: html.replace("December 4", "December 11") for path, html in host.pages.items()}
    confcrawl.crawl()
    assert "Undid 1 change of run 2" in confcrawl("undo", 2, "XYZ").stderr
    assert [record["paper"] for record in confcrawl.records("export")] == ["2026-12-11", "2026-12-04"]


def test_a_status_can_be_set_by_hand(confcrawl):
    confcrawl.add(ABC)
    confcrawl("set", "abc-2027", "status", "Canceled")
    assert confcrawl.directory()["abc-2027"]["status"] == "cancelled"
    assert "is no status" in confcrawl("set", "abc-2027", "status", "off", status=2).stderr


def test_a_further_step_can_be_set_and_is_then_locked(confcrawl, database, read):
    night, dates = (
        Nights(database, read),
        "<ul><li>Paper submission: December 4, 2026<li>Rebuttal due: {}, 2027</ul>",
    )
    assert (
        "Set that round's paper deadline first"
        in confcrawl("set", "ABC:2027", "rebuttal", "2027-02-19", status=2).stderr
    )
    night(home(dates.format("February 12")))
    confcrawl("set", "ABC:2027", "rebuttal", "2027-02-19")
    confcrawl("set", "ABC:2027", "early-registration", "2027-05-03 23:59 CEST")
    night(home(dates.format("February 26")))
    steps = {each["step"]: (each["round"], each["date"]) for each in night.record["deadlines"]}
    assert (steps["rebuttal"], steps["early_registration"]) == ((1, "2027-02-19"), (1, "2027-05-03"))
    (hold,) = confcrawl.records("review")
    confcrawl("review", "accept", str(hold["id"]))
    assert "2027-02-26" in [each["date"] for each in night.record["deadlines"] if each["step"] == "rebuttal"]


def test_a_new_name_or_year_says_what_has_come_of_it(confcrawl, database, read):
    Nights(database, read)(home(DATES))
    confcrawl.add(XYZ)
    assert "must have an acronym" in confcrawl("set", "abc-2027", "acronym", "none", status=2).stderr
    assert "xyz-2027 has this name and year too" in confcrawl("set", "abc-2027", "acronym", "XYZ").stderr
    assert "that had been read for 2027" in confcrawl("set", "abc-2027", "year", "2072").stderr
