import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from unittest.mock import patch

import pytest

from confcrawl import api
from tests.release.dumps import FOLDER
from tests.support.documents import call_as_pdf
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home


@pytest.fixture(autouse=True)
def _environment(confcrawl):
    with patch.dict(os.environ, confcrawl.env | {"CONFCRAWL_ALLOW_NETWORKS": ""}, clear=True):
        yield


def test_a_url_a_file_and_html_are_read_from_any_thread(serve, tmp_path):
    site = serve({"/": home(DATES)})
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(
            api.extract, site.url, settings={"ALLOW_NETWORKS": ["127.0.0.1/32", "::1/128"]}
        )
    assert days_of(reading.result()) == USUAL | USUAL_EVENT
    with pytest.raises(api.SiteError, match="refused"):
        api.extract(site.url)

    (path := tmp_path / "call.pdf").write_bytes(call_as_pdf())
    assert api.extract(path, acronym="ABC", year=2027)["paper"] == USUAL["paper"]
    with pytest.raises(api.InputError, match="Give a file as a Path"):
        api.extract(str(path))

    record = api.extract_html(
        home(DATES).replace("utf-8", "latin1").replace("Naples, Italy", "Zürich, Switzerland")
    )
    assert (record["id"], record["url"], record["evidence"]["paper"]["page"]) == ("abc-2027", "", "")
    assert "Zürich" in record["evidence"]["place"]["quote"]


def test_editions_and_changes_are_those_of_the_commands(restore):
    confcrawl = restore(FOLDER / "1.dump")
    assert list(api.editions()) == confcrawl.records("export")
    assert [each["id"] for each in api.editions(tags="db", topics=["Computer Science"], upcoming=True)] == [
        "abc-2027"
    ]
    assert list(api.changes("ABC:2027", since=date(2026, 11, 3))) == confcrawl.records(
        "changes", "ABC:2027", "--since", "2026-11-03"
    )
    assert [each["kind"] for each in api.changes(run=2)] == ["extended"]
    for call, cause in (
        (lambda: api.editions("NOPE"), "There is no edition"),
        (lambda: api.changes(run=99), "There is no run"),
        (lambda: api.changes(settings={"DATABSE_URL": ""}), "Did you mean DATABASE_URL"),
    ):
        with pytest.raises(api.InputError, match=cause):
            call()
