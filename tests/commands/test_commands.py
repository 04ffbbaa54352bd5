"""The command line: input, messages and exit statuses."""

import json

import pytest

from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home


def test_import_names_each_bad_row_and_file_and_keeps_the_rest(confcrawl):
    (confcrawl.folder / "t.csv").write_text(
        "acronym,year,url\nABC,2027,https://abc.test/\nXYZ,soon,https://x.test/"
    )
    said = confcrawl("import", "missing.csv", "t.csv", status=2).stderr
    assert said.splitlines() == [
        "Cannot read missing.csv: No such file or directory.",
        "t.csv:3: not imported: the year 'soon' is not one from 1950 to 2100",
        "t.csv: 1 edition added, 0 updated, 0 unchanged, 1 not imported.",
    ]
    assert list(confcrawl.directory()) == ["abc-2027"]


def test_text_stays_text_in_sql_and_in_a_spreadsheet_and_comes_back_whole(confcrawl):
    name = "=cmd|'x'); DROP TABLE edition; --"
    confcrawl.add((name, 2027, "https://abc.test/"))
    confcrawl("export", "-o", "out.csv")
    assert f",'{name}," in (confcrawl.folder / "out.csv").read_text()
    assert "0 editions added, 0 updated, 0 unchanged, 1 known" in confcrawl("import", "out.csv").stderr
    assert [record["acronym"] for record in confcrawl.records("export")] == [name]


def test_an_empty_directory_exports_valid_files(confcrawl):
    assert json.loads(confcrawl("export", "--format", "json").stdout) == []
    assert confcrawl("export", "--format", "csv").stdout.startswith("id,acronym,year,url,abstract,")


def test_extract_gives_a_record_for_each_argument_in_order_with_no_database(confcrawl, serve):
    confcrawl.env["CONFCRAWL_DATABASE_URL"] = "postgresql://127.0.0.1:1/none"
    site = serve({"/": home(DATES, "XYZ 2027"), "/tracker.css": ""})
    old = DATES.replace("December 4, 2026", "<i>December 18, 2026</i> December 4, 2026")
    styles = (
        f"<link rel=stylesheet href='saved files/s.css'><link rel=stylesheet href={site.url}/tracker.css>"
    )
    (confcrawl.folder / "saved files").mkdir()
    (confcrawl.folder / "saved files/s.css").write_text("i { text-decoration: line-through }")
    (confcrawl.folder / "my page #1.html").write_text(home(old, head=styles))

    found = confcrawl.records("extract", "my page #1.html", "gone.html", site.url, status=2)
    assert [record["id"] for record in found] == ["abc-2027", "gone.html", "xyz-2027"]
    assert [days_of(record) for record in found] == [USUAL | USUAL_EVENT, {}, USUAL | USUAL_EVENT]
    assert site.paths == ["/"]  # a file is read offline
    assert '"Paper submission: December 4, 2026"' in confcrawl("extract", site.url).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["crawl"], "confcrawl import"),
        (["crawl", "NOPE"], "There is no edition 'NOPE'"),
        (["crawl", "--failed"], "--failed needs --run N"),
        (["crwal"], "Did you mean crawl?"),
        (["runs", "99999999999999999999"], "There is no run 99999999999999999999"),
        (["changes", "--run", "0"], "There is no run 0"),
        (["serve", "--port", "0", "-s", "LOG_FILE=no/folder.log"], "Cannot write the log to"),
        (["export", "--format", "xml"], "invalid choice"),
        (["export", "-o", "no/folder.csv"], "Cannot write no/folder.csv"),
        (["export", "-s", "oops"], "NAME=VALUE"),
        (["export", "-s", "BROWSER_TABS=many"], "BROWSER_TABS is 'many'"),
        (["export", "-s", "ALLOW_NETWORKS=lan"], "holds 'lan'"),
        (["export", "-s", "CONTACT=a\r\nCookie: b"], "one line"),
        (["extract", "ftp://x.test/"], "must begin with http"),
        (["extract", "."], "Is a directory"),
    ],
)
def test_bad_usage_says_what_is_wrong(confcrawl, arguments, message):
    assert message in confcrawl(*arguments, status=2).stderr


def test_settings_come_from_the_file_then_the_environment_then_the_command_line(confcrawl):
    file = confcrawl.home / "settings.toml"
    file.write_text('allow_networks = ["from the file"]', encoding="utf-8-sig")
    confcrawl("export")
    assert "from -s" in confcrawl("-s", "ALLOW_NETWORKS=from -s", "export", status=2).stderr
    del confcrawl.env["CONFCRAWL_ALLOW_NETWORKS"]
    assert "from the file" in confcrawl("export", status=2).stderr
    file.write_text("CONTACTS = 1")
    assert "Did you mean CONTACT?" in confcrawl("export", status=2).stderr
    file.write_text("\nCONTACT = me")
    assert "(at line 2, column 11). Text must be in quotes." in confcrawl("export", status=2).stderr
    file.write_text('\n\nCONTACT = "Jörg"', encoding="latin-1")
    assert "line 3, is not UTF-8" in confcrawl("export", status=2).stderr
    file.unlink()
    confcrawl("export")
    confcrawl.env["CONFCRAWL_SETTINGS"] = str(file)
    assert f"Cannot read {file}" in confcrawl("export", status=2).stderr


@pytest.mark.parametrize("command", ["export", "db status"])
def test_a_format_may_be_typed_in_capitals(confcrawl, command):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    assert len(json.loads(confcrawl(*command.split(), "--format", "JSON").stdout)) == 1


def test_an_ending_stands_for_a_format_and_typos_are_refused(confcrawl):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    for command in ("export", "search abc", "series", "runs", "review", "forecast"):
        confcrawl(*command.split(), "-o", "out.csv")
        assert "," in (confcrawl.folder / "out.csv").read_text().splitlines()[0]
        assert (
            "No format here ends in .xlsx" in confcrawl(*command.split(), "-o", "out.xlsx", status=2).stderr
        )
    assert "Did you mean SITE_MAX_PAGES?" in confcrawl("export", "-s", "SITE_MAX_PAGE=3", status=2).stderr
    confcrawl("export", "-s", "MY_PIPELINES_OWN=3")
