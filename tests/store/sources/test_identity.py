"""Which entries of several sources are one edition, and whose dates count."""

from itertools import permutations

import pytest

from tests.support.directories import CCFDDL, HUGGINGFACE, PYTHON_DEADLINES, SEC_DEADLINES, ccfddl

DUE = "2026-12-04 23:59:59"
CALL = """<title>ABC 2027</title><h1>ABC 2027</h1><p>June 23-26, 2027, Naples, Italy<h2>Important dates</h2>
<ul><li>Paper submission deadline: {}<li>Notification: March 19, 2027</ul>"""


def series(confcrawl):
    return {record["id"]: record["series"] for record in confcrawl.records("series")}


def test_the_result_does_not_depend_on_the_order(confcrawl):
    files = {
        "a.yml": ccfddl("2026-12-11 23:59:59", title="SIGABC"),
        "b.yml": HUGGINGFACE,
        "c.yml": SEC_DEADLINES.replace("https://abc.test/2027/", "https://abc2027.test/"),
    }
    results = []
    for name, text in files.items():
        (confcrawl.folder / name).write_text(text)
    for order in permutations(files):
        confcrawl.sql("DROP SCHEMA IF EXISTS confcrawl CASCADE")
        for name in order:
            confcrawl("import", name)
        (record,) = confcrawl.records("export", "abc:2027")
        holds = [(hold["field"], hold["old"], hold["new"]) for hold in confcrawl.records("review")]
        results.append(({**record, "id": None}, holds))
        assert confcrawl.records("export", "sigabc") == [record]
    assert results == results[:1] * 6
    assert results[0][1] == [("paper", "2026-12-04", "2026-12-11")]


def test_one_deadline_in_two_zones_is_no_dispute(confcrawl, keep):
    keep(ccfddl("2026-12-05 11:59:00", zone="UTC+0"), "a.yml")
    keep(HUGGINGFACE, "b.yml")
    assert (len(confcrawl.directory()), confcrawl.records("review")) == (1, [])


@pytest.mark.parametrize(
    ("shown", "kept"), [("December 11, 2026", "2026-12-11"), ("December 4, 2026", "2026-12-04")]
)
def test_between_two_directories_the_site_decides(confcrawl, keep, imported_nights, shown, kept):
    files = keep(ccfddl("2026-12-11 23:59:59"), "a.yml"), keep(SEC_DEADLINES, "b.yml")
    assert [file.sync() for file in files] == [[], []]
    night = imported_nights()
    night(CALL.format(shown))
    assert (night.record["paper"], night.holds()) == (kept, [])
    assert sorted(len(file.sync()) for file in files) == [0, 2]


def test_the_site_confirms_a_day_that_a_directory_wrote_in_another_zone(keep, imported_nights):
    kept, night = keep(ccfddl("2026-12-05 11:59:59", zone="UTC")), imported_nights()
    night(CALL.format("December 4, 2026"))
    assert (night.record["paper"], night.record["paper_instant"], night.holds()) == (
        "2026-12-04",
        "2026-12-05T11:59:59Z",
        [],
    )
    assert kept.sync() == []
    night(CALL.format("December 11, 2026"))
    assert kept.sync()[1] == "+         - deadline: '2026-12-12 11:59:59'"


def test_a_venue_before_the_town_is_the_same_place(keep, imported_nights):
    kept, night = keep(ccfddl(DUE).replace("Naples", "Hotel Vesuvio, Naples")), imported_nights()
    night(CALL.format("December 4, 2026"))
    assert (night.holds(), kept.sync()) == ([], [])


def test_an_unchanged_file_never_reverts_a_crawl_and_an_edit_is_a_persons(keep, imported_nights):
    kept, night = keep(ccfddl(DUE)), imported_nights()
    night(CALL.format("<s>December 4, 2026</s> December 11, 2026"))
    kept.edit("ccf: B", "ccf: A")
    kept.again()
    keep(ccfddl(DUE), "copy/data.yml")
    assert night.record["paper"] == "2026-12-11"
    kept.edit("12-04", "12-18")
    kept.again()
    night(CALL.format("<s>December 4, 2026</s> December 11, 2026"))
    assert (night.record["paper"], night.record["evidence"]["paper"]["source"]) == ("2026-12-18", "person")
    assert [hold["new"] for hold in night.holds()] == ["2026-12-11"]


def test_two_series_of_one_name_stay_two_and_an_alias_works(confcrawl, keep):
    keep(ccfddl(DUE, title="FSE", link="https://cipher.test/2027/", more="Fast Secret Encoding"), "d/a.yml")
    keep(
        ccfddl(DUE, title="FSE", link="https://soft.test/27", more="Forum on Software").replace("DS", "SE"),
        "d/b.yml",
    )
    keep(PYTHON_DEADLINES)
    confcrawl.add(("FSE", 2028, "https://cipher.test/2028/"))
    assert series(confcrawl).items() >= {"fse-2027-2": "fse-2027-2", "fse-2028": "fse-2027"}.items()
    assert "fse-2027-2  https://soft.test/27" in confcrawl("export", "FSE", status=2).stderr
    assert [record["id"] for record in confcrawl.records("export", "birdcon")] == ["abc-2027"]


def test_merging_and_splitting_editions(confcrawl, keep):
    keep(CCFDDL)
    assert "confcrawl merge abc-2027 abc-2027-2" in confcrawl.add(("ABC", 2027, "https://other.test/")).stderr
    assert "abc-2027-2" in confcrawl("merge").stdout
    confcrawl("set", "abc-2027-2", "paper", "2026-12-11")
    confcrawl("merge", "abc-2027", "abc-2027-2")
    (record,) = confcrawl.records("export", "abc-2027-2")
    assert (record["id"], record["abstract"], record["paper"]) == ("abc-2027", "2026-11-27", "2026-12-11")
    confcrawl("import", "data.yml", "table.csv")
    assert list(confcrawl.directory()) == ["abc-2026", "abc-2027"]
    confcrawl("split", "abc-2027-2")
    assert [record["url"][8:] for record in confcrawl.records("export")][1:] == [
        "abc.test/2027/",
        "other.test/",
    ]
    assert confcrawl("merge").stdout == ""


def test_splitting_off_a_source_and_merging_series(confcrawl, keep):
    keep(CCFDDL, "a.yml")
    keep(HUGGINGFACE, "b.yml")
    confcrawl("split", "ABC:2027", "--source", "huggingface")
    confcrawl("import", "a.yml", "b.yml")
    assert [len(record["deadlines"]) for record in confcrawl.records("export")] == [1, 2, 3]
    confcrawl.add(("NEW", 2028, "https://new.test/"))
    confcrawl("merge", "abc-2026", "NEW")
    confcrawl("series", "NEW", "--alias", "Birds")
    assert [record["id"] for record in confcrawl.records("export", "birds")] == [
        "abc-2026",
        "abc-2027",
        "new-2028",
    ]
    confcrawl("split", "abc-2026")
    assert len(set(series(confcrawl).values())) == 3


def test_links_to_a_subpage_a_series_home_or_a_moved_site(confcrawl, keep, serve):
    def call(name):
        return CALL.format("December 4, 2026").replace("ABC", name)

    new, calls = serve({"/": call("MOV")}), serve({"/cfp": call("EXT")})
    site = serve(
        {
            "/sub2027/": call("SUB"),
            "/sub2027/venue.html": "<title>Venue</title><p>By the sea.",
            "/ser/": '<title>SER</title><a href="2027/">SER 2027</a>',
            "/ser/2027/": call("SER"),
            "/mov/": f'<meta http-equiv="refresh" content="0; url={new.url}/">',
            "/ext2027/": "<title>EXT 2027</title><h1>EXT 2027</h1>",
        }
    )
    links = {
        "SUB": "/sub2027/venue.html",
        "SER": "/ser/",
        "MOV": "/mov/",
        "EXT": f"/ext2027/\n  cfp_link: {calls.url}/cfp",
    }
    kept = keep(
        "".join(
            f"- conference: {n}\n  year: 2027\n  link: {site.url}{u}\n  cfp: TBA\n" for n, u in links.items()
        )
    )
    confcrawl("crawl")
    assert {record["paper"] for record in confcrawl.records("export")} == {"2026-12-04"}
    offered = {hold["acronym"]: hold["new"] for hold in confcrawl.records("review") if hold["field"] == "url"}
    assert offered == {"SUB": f"{site.url}/sub2027/", "SER": f"{site.url}/ser/2027/", "MOV": f"{new.url}/"}
    confcrawl("review", "accept", "MOV")
    assert confcrawl.directory()["mov-2027"]["url"] == f"{new.url}/"
    assert [line for line in kept.sync() if "link" in line] == [
        f"-   link: {site.url}/mov/",
        f"+   link: {new.url}/",
    ]


def test_the_first_of_two_merged_editions_keeps_its_name_and_link(confcrawl):
    (confcrawl.folder / "abc.yml").write_text(CCFDDL)
    confcrawl("import", "abc.yml")
    confcrawl.add(("ABACUS", 2027, "https://abacus.test/"))
    confcrawl("merge", "abc-2027", "abacus-2027")
    (record,) = confcrawl.records("export", "abacus-2027")
    assert (record["acronym"], record["url"]) == ("ABC", "https://abc.test/2027/")
