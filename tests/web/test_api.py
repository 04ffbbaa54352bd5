"""The JSON API and the feeds, and what any route makes of a bad request."""

import signal
import time
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from confcrawl.web.api import schemas
from tests.web.conftest import MARKUP, ODD_ID

pytestmark = pytest.mark.xdist_group("shelf")


def every_item(shelf, path):
    items = []
    while path:
        page = shelf.get(path).json
        assert page["items"]
        items, path = items + page["items"], page["next"]
    return items


def test_paging_gives_what_the_commands_give(shelf):
    directory = shelf.program.directory()
    assert every_item(shelf, "/api/editions?limit=2") == [directory[key] for key in sorted(directory)]
    assert shelf.get(f"/api/editions/{quote(ODD_ID, safe='')}").json == directory[ODD_ID]
    history = shelf.program.records("changes", "--all", "--since", "2020-01-01")
    assert every_item(shelf, "/api/changes?all=true&limit=5") == history[::-1]
    assert [each["id"] for each in every_item(shelf, "/api/editions?q=lingo&limit=1")] == [
        "lingo-2027",
        "lingo-2026",
    ]
    assert shelf.ids("/api/editions?tag=ai&tag=theory&upcoming=true") == ["east-2027", "lingo-2027"]
    assert shelf.ids("/api/changes") == shelf.ids("/api/changes?run=2&q=parsing") == ["lingo-2027"]
    assert shelf.ids("/api/changes?conference=KEYS") == []


def test_the_description_names_every_key(shelf):
    for model, path in (
        (schemas.Editions, "editions"),
        (schemas.Editions, "editions?q=parsing"),
        (schemas.Changes, "changes?all=1"),
    ):
        model.model_validate_json(shelf.get(f"/api/{path}").text, strict=True, extra="forbid")
    assert set(shelf.get("/openapi.json").json["paths"]) == {
        *(
            "/api/editions",
            "/api/editions/{id}",
            "/api/changes",
            "/api/extract",
            "/calendar.ics",
            "/changes.atom",
        )
    }


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/api/editions", "application/json"),
        ("/api/changes", "application/json"),
        ("/calendar.ics?remind=7d&estimates=true&_=1", "text/calendar"),
        ("/changes.atom", "application/atom+xml"),
    ],
)
def test_what_is_the_same_is_not_sent_again(shelf, path, kind):
    first = shelf.get(path)
    assert first.headers.get_content_type() == kind
    again = shelf.get(path, If_None_Match=f'"other", W/{first.headers["ETag"]}')
    assert (again.status, again.text) == (304, "")
    assert shelf.get(path, If_None_Match='"other"').text == first.text
    head = shelf.request("HEAD", path)
    assert (head.status, head.text, head.headers["ETag"]) == (200, "", first.headers["ETag"])


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/?page=0", 400, "page: Input should be greater"),
        ("/?page=9", 404, "this list has 1"),
        ("/?show=some", 400, "show: "),
        (f"/?tag={quote(MARKUP)}x", 400, "No edition has the tag"),
        ("/?q=" + "x" * 201, 400, "at most 200"),
        ("/?q=a%00", 400, "NUL"),
        ("/?" + "tag=a&" * 1400, 414, "at most 8000"),
        ("/editions/nobody", 404, "There is no edition"),
        ("/editions/%00", 400, "NUL"),
        ("/static/../app.py", 404, "nothing at this address"),
        ("/docs", 404, "nothing at this address"),
        ("/api/editions?limit=501", 400, "limit: "),
        ("/api/editions?topic=Cookery", 400, "There is no topic"),
        ("/api/editions?colour=red", 400, "It takes "),
        ("/api/editions?offset=5", 400, "Follow `next`"),
        ("/calendar.ics?tags=AI", 400, "Did you mean tag?"),
        ("/api/changes?since=soon", 400, "since is 'soon'"),
        ("/api/changes?run=99999999999999999999", 400, "There is no run"),
        ("/api/changes?before=99999999999999999999", 400, "before: "),
        ("/api/extract", 405, "does not take that method"),
        ("/calendar.ics?remind=soon", 400, "A reminder is 'soon'"),
        ("/changes.atom?conference=LINGO:26", 400, "ACRONYM:YEAR"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_its_cause(shelf, path, status, cause):
    answer = shelf.get(path)
    assert answer.status == status
    assert cause in (answer.json["detail"] if path.startswith("/api/") else answer.words)
    assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    assert MARKUP not in answer.text


def test_it_answers_only_to_its_own_name(shelf):
    assert shelf.url.startswith("http://127.0.0.1:")
    assert shelf.get("/", Host="localhost:1").status == 200
    assert "set WEB_URL" in shelf.get("/api/editions", Host="rebound.example").json["detail"]
    assert shelf.get("/", Host='a"b').status == 400


def test_a_port_in_use_and_a_short_token_are_refused(shelf):
    port = shelf.url.rpartition(":")[2]
    assert "Address already in use" in shelf.program("serve", "--port", port, status=1).stderr
    assert "at least 16" in shelf.program("serve", "-s", "WEB_TOKEN=secret", status=2).stderr
    assert (shelf.program.home / "web-token").stat().st_mode & 0o077 == 0


def test_an_impatient_second_interrupt_gives_no_traceback(confcrawl):
    process = confcrawl.start("serve", "--port", 0)
    with urlopen(process.stderr.readline().split()[-1], timeout=60) as answer:
        assert answer.status == 200
    process.send_signal(signal.SIGINT)
    time.sleep(0.02)  # or the two could be delivered as one
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in confcrawl.finish(process).stderr
