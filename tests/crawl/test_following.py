"""A site through its life, as its readers see it."""

import re

import vobject

from tests.support.pages import DATES, home, page
from tests.support.server import Server

EXTENDED = DATES.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026")


def calendar(confcrawl):
    events = vobject.readOne(confcrawl("export", "--format", "ics", "--remind", "7d").stdout).vevent_list
    return {re.search(r"/(\w+)@", event.uid.value)[1]: event for event in events}


def test_a_page_that_is_left_lying_does_not_outvote_the_one_that_is_linked(confcrawl, serve):
    late = page(DATES.replace("December 4", "December 18"))
    site = serve({"/": home("<a href=dates.html>Important dates</a>"), "/dates.html": late})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl.crawl()
    site.pages |= {"/": home("<a href=cfp.html>Call for papers</a>"), "/cfp.html": page(DATES)}
    confcrawl.crawl()
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-04"
    assert confcrawl.records("review") == []


def test_a_disputed_deadline_is_shown_with_both_dates_and_counts_down_to_the_earlier(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    confcrawl("set", "ABC:2027", "paper", "2026-12-18")
    confcrawl.crawl()
    assert confcrawl.directory()["abc-2027"]["disputed"] == ["paper"]
    assert "paper disputed: or 2026-12-04" in confcrawl("export").stdout
    assert "abc-2027: paper 2026-12-04 (33 days left) or 2026-12-18" in confcrawl("report").stdout
    disputed = calendar(confcrawl)["paper"]
    assert str(disputed.dtstart.value) == "2026-12-04"
    assert "disputed: 2026-12-18 or 2026-12-04" in disputed.summary.value
    with Server(confcrawl) as server:
        for path in ("/", "/editions/abc-2027"):
            shown = server.get(path)
            assert "disputed or Fri 4 Dec 2026" in shown.words
            assert "Fri 18 Dec 2026" in shown.words
            assert shown.html.xpath("//time[@data-left]/@datetime")[0] == "2026-12-04"

    confcrawl("review", "reject", "all")
    settled = calendar(confcrawl)["paper"]
    assert str(settled.dtstart.value) == "2026-12-18"
    assert int(settled.sequence.value) > int(disputed.sequence.value) > 0


def test_a_cancellation_reaches_every_reader(confcrawl, serve):
    site = serve({"/": home(DATES)})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl.crawl()
    before = calendar(confcrawl)
    site.pages["/"] = page("<h1>ABC 2027</h1><p>ABC 2027 has been cancelled.")
    confcrawl.crawl()

    assert confcrawl.directory()["abc-2027"]["status"] == "cancelled"
    for command in (["report"], ["changes", "--format", "atom", "--upcoming"]):
        assert "ABC 2027: cancelled" in confcrawl(*command).stdout
    assert "- **Cancelled**" in confcrawl("changes", "--format", "markdown").stdout
    assert "not confirmed" not in confcrawl("report").stdout
    for name, event in calendar(confcrawl).items():
        assert (event.status.value, "valarm" in event.contents) == ("CANCELLED", False)
        assert int(event.sequence.value) > int(before[name].sequence.value)
    with Server(confcrawl) as server:
        assert "No submission deadline is open" in server.get("/").words
        shown = server.get("/editions/abc-2027")
        assert "This edition is cancelled" in shown.words
        assert "confirmed" not in shown.words
        assert not shown.html.xpath("//time[@data-left]")


def test_feeds_show_the_strike_through_and_a_changed_time(confcrawl, serve):
    site = serve({"/": home(DATES.replace("4, 2026", "4, 2026, 23:59 AoE"))})
    (confcrawl.folder / "list.yml").write_text(
        f"- title: ABC\n  year: 2027\n  id: abc27\n  link: {site.url}/\n  deadline: '2026-12-04 23:59:00'\n"
        "  timezone: UTC-12\n  place: Naples, Italy\n  sub: ML\n"
    )
    confcrawl("import", "list.yml")
    confcrawl.crawl()
    site.pages["/"] = home(EXTENDED.replace("11, 2026", "11, 2026, 12:00 UTC"))
    confcrawl.crawl()

    struck = "~~December 4, 2026~~ December 11"
    assert "2026-12-04 23:59 AoE -> 2026-12-11 12:00 UTC" in confcrawl("report").stdout
    for command in (
        "report",
        "changes",
        "changes --format markdown",
        "changes --format csv",
        "sync list.yml --pull-request",
    ):
        assert struck in confcrawl(*command.split()).stdout, command
    assert "&lt;del&gt;December 4, 2026&lt;/del&gt;" in confcrawl("changes", "--format", "atom").stdout
    assert struck in calendar(confcrawl)["paper"].description.value
