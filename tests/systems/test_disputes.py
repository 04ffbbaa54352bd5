"""What readers and maintainers are told while a site and its system disagree."""

import pytest

from tests.support.directories import CCFDDL
from tests.support.pages import DATES, home
from tests.support.server import Server
from tests.support.systems import END_OF_4_DECEMBER_AOE, closing_at

SITE = home(f"{DATES}<p>All deadlines are at 23:59 AoE.")


@pytest.fixture
def night(confcrawl, imported_nights):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    return imported_nights()


def test_a_call_that_its_system_keeps_open_stays_listed_after_the_sites_date(confcrawl, night):
    night(SITE, system=closing_at("2026-12-12T11:59:59Z"))
    confcrawl.env["CONFCRAWL_NOW"] = "2026-12-08T02:00:00Z"
    row = confcrawl("upcoming", "--steps", "submissions").stdout.splitlines()[1]
    assert row.startswith("may be closed  ABC 2027")
    assert "2026-12-11" in row
    assert "disputed: or 2026-12-04" in row
    with Server(confcrawl) as server:
        assert "may be closed ABC 2027" in server.get("/").words
    confcrawl.env["CONFCRAWL_NOW"] = "2026-12-13T02:00:00Z"
    assert confcrawl.records("upcoming", "--steps", "submissions") == []


def test_a_dispute_within_one_day_shows_the_times(confcrawl, night):
    night(SITE, system=closing_at("2026-12-04T17:00:00Z"))
    assert "disputed: or 2026-12-04 23:59 AoE" in confcrawl("upcoming").stdout
    assert "disputed: or 2026-12-04 17:00 UTC" in confcrawl("export").stdout
    calendar = confcrawl("export", "--format", "ics").stdout.replace("\r\n ", "")
    assert "(disputed: 2026-12-04 23:59 AoE or 2026-12-04 17:00 UTC)" in calendar


def test_a_lab_is_told_of_a_dispute_once_with_both_quotations(confcrawl, night, serve):
    hook = serve({"/hook": ""})
    notify = "notify", "-s", f"NOTIFY={hook.url.replace('http', 'json')}/hook"
    night(SITE)
    confcrawl(*notify)
    night(SITE, system=closing_at("2026-12-02T11:59:59Z"))
    for _ in range(2):
        confcrawl(*notify)
    _, told = (hit.body.decode() for hit in hook.hits)
    for words in ("Take care: Paper: 2026-12-01", "or 2026-12-04", "Wednesday 02 Dec", "December 4, 2026"):
        assert words in told


def test_sync_holds_back_an_extension_that_the_system_does_not_have(keep, imported_nights):
    kept, extended = (
        keep(CCFDDL),
        SITE.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026"),
    )
    night = imported_nights()
    night(extended, system=closing_at(END_OF_4_DECEMBER_AOE))
    assert not any("12-11" in line for line in kept.sync())
    assert 'paper 2026-12-11 is disputed: "Submission deadline: Saturday 05 Dec' in kept.result.stderr
    night(extended, system=closing_at("2026-12-12T11:59:59Z"))
    assert any("deadline: '2026-12-11 23:59:59'" in line for line in kept.sync())
