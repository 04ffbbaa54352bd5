import json

import pytest

from tests.support.documents import Sheet
from tests.support.drafts import AUTHORS, DIRECTORY, TEXT, TITLE, paper
from tests.support.server import Server


@pytest.fixture
def suggest(confcrawl):
    (confcrawl.folder / "directory.yml").write_text(DIRECTORY)
    confcrawl("import", "directory.yml")

    def run(name, content, *options, status=0):
        (confcrawl.folder / name).write_bytes(content)
        return confcrawl("suggest", name, *options, status=status)

    return run


def test_a_paper_gets_its_venues_with_deadline_rank_and_reason(suggest):
    lines = suggest("draft.pdf", paper()).stdout.splitlines()
    assert " ".join(lines[5].split()) == (
        "MINE CORE-A paper 2026-12-04 (34 days left) you cite it 3 times; its name is near your subject"
    )
    assert lines[6].startswith("LOCK")
    assert "Good fits with no open call: DIG. Add --all for their forecasts." in lines
    assert lines[-1] == "  BEAD (1)"


def test_as_json_with_the_series_that_have_no_open_call(suggest):
    answer = json.loads(suggest("draft.txt", TEXT.encode("utf-16"), "--all", "--format", "json").stdout)
    assert (answer["title"], answer["authors"], len(answer["references"])) == (TITLE, AUTHORS, 6)
    found = {each["acronym"]: each for each in answer["suggestions"]}
    assert found.keys() == {"MINE", "DIG", "LOCK"}  # PIX is only in the running head
    assert (found["MINE"]["deadline"]["date"], found["MINE"]["forecast"]) == ("2026-12-04", None)
    assert (found["DIG"]["deadline"], found["DIG"]["forecast"]["year"]) == (None, 2027)


def test_an_abstract_and_a_bibtex_file_are_one_draft(confcrawl, suggest):
    (confcrawl.folder / "refs.bib").write_text("@inproceedings{a, title={Locks}, booktitle={LOCK}}")
    answer = json.loads(suggest("abstract.txt", b"We mine streams.", "refs.bib", "--format", "json").stdout)
    assert (answer["abstract"], answer["references"][0]["title"]) == ("We mine streams.", "Locks")


def test_the_usual_filters_apply(suggest):
    answer = json.loads(suggest("draft.txt", TEXT.encode(), "--where", "Asia", "--format", "json").stdout)
    assert [each["acronym"] for each in answer["suggestions"]] == ["LOCK"]


def test_a_scanned_damaged_or_huge_file_is_refused_in_plain_words(suggest):
    scan = Sheet()
    scan.text(300, 780, "1")
    for content, setting, reason in (
        (scan.pdf(), "", "as a scan has none"),
        (paper()[:900], "", "it is damaged"),
        (b"", "", "it is empty"),
        (paper(), "DOCUMENT_MAX_PAGES=1", "it has 2 pages, over 1"),
        (paper(), "PAGE_MAX_WORDS=50", "over 50 words"),
        (paper(), "DOWNLOAD_MAXSIZE=1000", "DOWNLOAD_MAXSIZE"),
    ):
        said = suggest("draft.pdf", content, *["-s", setting] * bool(setting), status=2).stderr
        assert said.startswith("Cannot read draft.pdf: ")
        assert reason in said


def test_the_page_suggests_within_its_limits_and_keeps_nothing(confcrawl, suggest):
    with Server(confcrawl) as server:
        assert server.get("/?rank=A").html.xpath("//a[.='For my paper']/@href") == ["/suggest?rank=A"]
        marked = TEXT.replace("Beads and", "<b>Beads</b></textarea> and").replace(" (BEAD 2019)", "")
        page = server.post("/suggest", {"text": marked})
        assert page.html.xpath("//li//h2/a/text()") == ["MINE 2027", "LOCK 2027"]
        assert "You cite it 3 times" in page.words
        assert "this directory: Workshop on <b>Beads</b></textarea> and Rods" in page.words
        assert (page.headers["Cache-Control"], page.headers["Set-Cookie"]) == ("no-store", None)
        filtered = server.post("/suggest?rank=B", {"text": TEXT, "all": "on"})
        assert sorted(filtered.html.xpath("//li//h2/a/text()")) == ["DIG 2026", "LOCK 2027"]
        long = server.post("/suggest", {"text": "word " * 7000})
        assert (long.status, "the limit is 30,000" in long.words) == (400, True)
        assert [server.post("/suggest", {"text": ""}).status for _ in range(8)] == [400] * 7 + [429]
    confcrawl("db", "dump", "after.dump")
    assert b"Abacus" not in (confcrawl.folder / "after.dump").read_bytes()
