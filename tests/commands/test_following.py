"""Watchlists, ranks, regions, steps and `upcoming`. It is 1 November 2026."""

import json

import pytest
import vobject

from tests.support.pages import DATES, home
from tests.support.web import Reply, redirect


def series(title, description, sub, rank, dblp, *editions):
    confs = [
        {
            "year": year,
            "id": f"{dblp}{year}",
            "link": f"https://{dblp}.test/{year}/",
            "timeline": [{"deadline": f"{paper} 23:59:59"}],
            "timezone": "AoE",
            "date": f"June 23-26, {year}",
            "place": place,
        }
        for year, paper, place in editions
    ]
    head = {"title": title, "description": description, "sub": sub, "rank": rank, "dblp": dblp}
    return f"- {json.dumps(head | {'confs': confs})}\n"


DIRECTORY = (
    series(
        "SIGBIRD",
        "ACM Conference on Counting Birds",
        "DB",
        {"ccf": "A", "core": "A*", "thcpl": "B"},
        "aves",
        (2026, "2025-12-05", "Oslo, Norway"),
        (2027, "2026-12-04", "Naples, Italy"),
    )
    + series(
        "L&K",
        "IEEE Symposium on Locks and Keys",
        "SC",
        {"ccf": "B", "core": "A"},
        "lk",
        (2027, "2026-11-10", "Austin, TX"),
    )
    + series(
        "USENIX Gardening",
        "USENIX Gardening Symposium",
        "SC",
        {"ccf": "N", "core": "A"},
        "ugs",
        (2027, "2027-02-01", "Delft, The Netherlands"),
    )
    + series(
        "FOG", "Foundations of Geometry", "CT", {"ccf": "C"}, "fog", (2027, "2027-01-15", "Kyoto, Japan")
    )
    + series("FOG", "Fast Oblivious Gadgets", "SC", {"ccf": "B"}, "gadgets", (2027, "2027-01-20", "Virtual"))
)


@pytest.fixture
def directory(confcrawl):
    (confcrawl.folder / "all.yml").write_text(DIRECTORY)
    confcrawl("import", "all.yml")


def sheet(confcrawl, text, *options, status=0):
    (confcrawl.folder / "lab.csv").write_text(text)
    return confcrawl("import", "lab.csv", *options, status=status).stderr


def ids(confcrawl, *arguments):
    return [record["id"] for record in confcrawl.records("export", *arguments)]


def test_a_name_is_found_however_people_write_it(confcrawl, directory):
    spellings = {
        "sigbird-2027": [
            "sigbird",
            "BIRD",
            "ACM SIGBIRD",
            "SIGBIRD '27",
            "Aves",
            "Conference on Counting Birds",
            "SIGBIRD (formerly WREN)",
        ],
        "l-k-2027": ["IEEE L&K", "L and K", "lk"],
        "usenix-gardening-2027": ["Gardening", "Usenix Gard", "USENIX Gardening Symposium"],
        "fog-2027": ["fog-2027", "Foundations of Geometry"],
        "fog-2027-2": ["fog-2027-2", "Fast Oblivious Gadgets"],
    }
    rows = [f"{name},{key}:{n}" for key, names in spellings.items() for n, name in enumerate(names)]
    assert "'BIRD' is taken to be SIGBIRD" in sheet(confcrawl, "\n".join(["Venue,tags", *rows]))
    for key, record in confcrawl.directory().items():
        own = [f"{key}:{n}" for n in range(len(spellings.get(key, ())))]
        assert key not in spellings or [tag for tag in record["tags"] if ":" in tag] == own


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        (
            "FOG",
            "'FOG' may be FOG (fog-2027, Foundations of Geometry) or FOG (fog-2027-2, Fast Oblivious Gadgets)",
        ),
        ("SIGBRID", "no imported series is called 'SIGBRID'; did you mean SIGBIRD (sigbird-2027"),
        ("ACM L&K", "did you mean L&K"),
        ("Zebra", "no imported series is called 'Zebra'; give its year and link"),
    ],
)
def test_a_doubtful_name_is_reported_and_the_rest_are_followed(confcrawl, directory, name, problem):
    said = sheet(confcrawl, f"Conference\n{name}\nGardening\n", "--tag", "lab", status=2)
    assert "lab.csv:2: not imported: " in said
    assert problem in said
    assert ids(confcrawl, "--tag", "lab") == ["usenix-gardening-2027"]


def test_a_series_tag_holds_for_future_editions_until_its_row_goes(confcrawl, directory):
    sheet(confcrawl, "Venue\nBIRD\nL&K\n", "--tag", "lab")
    confcrawl.add(("SIGBIRD", 2028, "https://aves.test/2028/"))
    assert ids(confcrawl, "--tag", "lab") == ["l-k-2027", "sigbird-2026", "sigbird-2027", "sigbird-2028"]
    assert confcrawl.directory()["sigbird-2028"]["ranks"]["CORE"] == "A*"
    sheet(confcrawl, "Venue\nL&K\n", "--tag", "lab")
    assert ids(confcrawl, "--tag", "lab") == ["l-k-2027"]
    assert "DB" in confcrawl.directory()["sigbird-2027"]["tags"]


def test_a_name_keeps_its_series_when_a_namesake_arrives(confcrawl, directory):
    sheet(confcrawl, "Venue\nL&K\n", "--tag", "lab")
    (confcrawl.folder / "more.yml").write_text(
        series("L&K", "Lions and Kangaroos", "MX", {}, "zoo", (2027, "2027-03-01", "Perth"))
    )
    confcrawl("import", "more.yml")
    sheet(confcrawl, "Venue\nL&K\n", "--tag", "lab")
    assert ids(confcrawl, "--tag", "lab") == ["l-k-2027"]


def test_a_sheet_may_come_before_its_directory_in_one_command(confcrawl):
    (confcrawl.folder / "all.yml").write_text(DIRECTORY)
    assert "no directory has been imported yet" in sheet(confcrawl, "Venue,tags\nL&K,lab\n", status=2)
    confcrawl("import", "lab.csv", "all.yml")
    assert ids(confcrawl, "--tag", "lab") == ["l-k-2027"]


def test_a_sheets_ranks_and_further_steps_are_kept(confcrawl, directory):
    text = (
        "Venue,Rank,CORE 2023,Website,Deadline,Rebuttal,Artifact deadline\n"
        'SIGBIRD 2027,A,,,,"January 18-20, 2027",2027-03-01\n'
        "NEW 2027,,A-star,https://new.test/,,2027-02-02,\n"
        "L&K 2031,top,,,2030-11-01,,\n"
    )
    said = sheet(confcrawl, text)
    assert "lab.csv:4: its dates are left out: L&K has no known 2031 edition" in said
    assert "lab.csv:4: its rank is left out: 'top' is no rank" in said
    before = confcrawl.directory()
    assert before["sigbird-2026"]["ranks"] == {"CCF": "A", "CORE": "A*", "THCPL": "B", "Rank": "A"}
    assert before["new-2027"]["ranks"] == {"CORE": "A*"}
    assert [
        (each["id"], each["step"], each["date"])
        for each in confcrawl.records("upcoming", "--steps", "rebuttals,artifacts")
    ] == [
        ("sigbird-2027", "rebuttal_start", "2027-01-18"),
        ("sigbird-2027", "rebuttal", "2027-01-20"),
        ("new-2027", "rebuttal", "2027-02-02"),
        ("sigbird-2027", "artifact", "2027-03-01"),
    ]
    sheet(confcrawl, text.replace("2027-02-02", "2027-02-03"))
    assert [each["date"] for each in confcrawl.directory()["new-2027"]["deadlines"]] == ["2027-02-03"]


@pytest.mark.parametrize("format_name", ["csv", "jsonl"])
def test_ranks_survive_an_export_and_an_import(confcrawl, directory, new_database, format_name):
    ranks = {key: record["ranks"] for key, record in confcrawl.directory().items()}
    confcrawl("export", "-o", f"copy.{format_name}")
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = new_database()
    confcrawl("import", f"copy.{format_name}")
    assert {key: record["ranks"] for key, record in confcrawl.directory().items()} == ranks


def test_filters_narrow_each_other(confcrawl, directory):
    for options, expected in {
        "--rank A*": ["sigbird-2026", "sigbird-2027"],
        "--rank ccf-b": ["fog-2027-2", "l-k-2027"],
        "--rank CCF-C --rank CORE-A": ["fog-2027", "l-k-2027", "usenix-gardening-2027"],
        "--where USA": ["l-k-2027"],
        "--where asia,NL": ["fog-2027", "usenix-gardening-2027"],
        "--where online": ["fog-2027-2"],
        "--rank A --tag SC --where Europe": ["usenix-gardening-2027"],
    }.items():
        assert ids(confcrawl, *options.split()) == expected, options
    assert "Did you mean Europe" in confcrawl("export", "--where", "Eurpoe", status=2).stderr
    assert "'best' is no rank" in confcrawl("upcoming", "--rank", "best", status=2).stderr
    assert "Did you mean rebuttal?" in confcrawl("upcoming", "--steps", "rebutal", status=2).stderr


def test_upcoming_lists_the_nearest_first_with_the_time_left(confcrawl, directory):
    confcrawl("set", "fog-2027", "status", "cancelled")
    assert [each["id"] for each in confcrawl.records("upcoming")] == [
        "l-k-2027",
        "sigbird-2027",
        "fog-2027-2",
        "usenix-gardening-2027",
    ]
    _, line = confcrawl("upcoming", "--within", "9d").stdout.splitlines()
    assert line.split()[:8] == ["10", "days", "L&K", "2027", "Paper", "Tue", "2026-11-10", "23:59"]
    assert "The next is on 2026-11-10" in confcrawl("upcoming", "--within", "8d").stderr
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-11T11:30:00Z"
    assert confcrawl("upcoming", "L&K").stdout.splitlines()[1].startswith("29 min")
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-11T12:00:00Z"
    assert not confcrawl.records("upcoming", "L&K")


def test_the_calendar_and_the_changes_take_a_choice_of_steps(confcrawl, directory):
    confcrawl("set", "L&K", "rebuttal", "2027-01-08")
    confcrawl("set", "L&K", "start", "2027-06-22")

    def chosen(*steps):
        options = [f"--steps={each}" for each in steps]
        events = vobject.readOne(confcrawl("export", "L&K", "--format", "ics", *options).stdout).vevent_list
        changes = confcrawl.records("changes", "L&K", *options)
        return [each.summary.value.removeprefix("L&K 2027") for each in events], [
            each["field"] for each in changes
        ]

    assert chosen() == ([": paper deadline", ""], ["start"])
    assert chosen("events") == ([""], ["start"])
    assert chosen("deadlines", "rebuttal") == ([": paper deadline", ": rebuttal deadline"], ["rebuttal"])


def test_a_tag_chooses_what_is_crawled_and_reported(confcrawl, serve):
    ours, theirs = serve({"/": home(DATES)}), serve({})
    confcrawl.add(("ABC", 2027, ours.url), ("XYZ", 2027, theirs.url))
    sheet(confcrawl, "Venue,tags\nABC,lab\n")
    confcrawl("crawl", "--tag", "lab")
    assert (list(confcrawl.visits(1)), theirs.hits) == (["abc-2027"], [])
    confcrawl("set", "XYZ", "paper", "2027-01-01")
    assert "XYZ" in confcrawl("report").stdout
    assert "XYZ" not in confcrawl("report", "--tag", "lab").stdout


def test_import_takes_urls_and_keeps_to_the_guard(confcrawl, serve):
    private = serve({"/all.yml": DIRECTORY}, address="127.0.0.2")
    site = serve(
        {
            "/all.yml": DIRECTORY,
            "/sheet?output=csv": Reply("Venue,tags\nBIRD,lab\n", headers={"Content-Type": "text/csv"}),
            "/blob/all.yml": "<!DOCTYPE html><p>all.yml",
            "/inward.yml": redirect(f"{private.url}/all.yml"),
        }
    )
    confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"] = "127.0.0.1/32"
    paths = "/all.yml", "/sheet?output=csv", "/blob/all.yml", "/gone.csv", "/inward.yml"
    said = confcrawl("import", *(site.url + path for path in paths), status=1).stderr
    for words in (
        "/all.yml (ccfddl): 6 editions added",
        "is a web page",
        "HTTP 404",
        "127.0.0.2 is not a public address",
    ):
        assert words in said
    assert not private.hits
    assert ids(confcrawl, "--tag", "lab") == ["sigbird-2026", "sigbird-2027"]
    # A published file has not vanished just because it is not on the disk.
    (confcrawl.folder / "more.yml").write_text(
        series("ZOO", "Animals", "MX", {}, "zoo", (2027, "2027-03-01", "Perth"))
    )
    assert "no longer listed" not in confcrawl("import", "more.yml").stderr


def test_confs_tech_is_read(confcrawl):
    entry = {
        "name": "QuuxConf",
        "url": "https://quux.test/",
        "startDate": "2027-08-30",
        "endDate": "2027-09-02",
    }
    call = {
        "city": "Ghent",
        "country": "Belgium",
        "online": False,
        "cfpUrl": "https://quux.test/cfp",
        "cfpEndDate": "2027-03-28",
    }
    remote = entry | {"name": "Remote Day", "url": "https://remote.test/", "online": True}
    (confcrawl.folder / "python.json").write_text(json.dumps([entry | call, remote], indent=2))
    confcrawl("import", "python.json")
    found = {key: (each["paper"], each["end"], each["place"]) for key, each in confcrawl.directory().items()}
    assert found == {
        "quuxconf-2027": ("2027-03-28", "2027-09-02", "Ghent, Belgium"),
        "remote-day-2027": (None, "2027-09-02", "Online"),
    }
