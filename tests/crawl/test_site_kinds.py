"""Sites that need more than fetching one page."""

import json

import pytest

from tests.crawl.test_unchanged import add
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page
from tests.support.program import Program
from tests.support.web import STALL, Reply, Site, redirect

ROWS = [
    ["Paper submission", "4 December 2026"],
    ["Notification", "10 February 2027"],
    ["Camera-ready", "5 March 2027"],
]
FILL_TABLE = """fetch("dates.json").then((answer) => answer.json()).then((rows) => {
  for (const [label, day] of rows) dates.insertRow().innerHTML = `<td>${label}<td>${day}`; });"""
ROUTER = f"""<nav><a href="#/venue">Venue</a> <a href="#/dates">Important dates</a></nav><main id=view></main>
<script>view.innerHTML = location.hash === "#/dates" ? {json.dumps(DATES)} : "Welcome";</script>"""
STRUCK_BY_CLASS = DATES.replace(
    "December 4, 2026", "<span class=old>December 18, 2026</span> December 4, 2026"
)
FOLDS = "<div style='height: 3000px'></div><div id=later>Loading</div>"
ON_SCROLL = f"new IntersectionObserver(([e]) => e.isIntersecting && (later.innerHTML = {json.dumps(DATES)}))"

SITES = {
    "script fills in JSON": {
        "/": home("<h2>Important dates</h2><table id=dates></table><script src=app.js></script>"),
        "/app.js": FILL_TABLE,
        "/dates.json": Reply(json.dumps(ROWS), delay=0.7),
    },
    "script waits for a timer": {
        "/": home(
            f"<div id=later></div><script>setTimeout(() => later.innerHTML = {json.dumps(DATES)}, 1200)</script>"
        )
    },
    "script waits for a scroll": {"/": home(f"{FOLDS}<script>{ON_SCROLL}.observe(later)</script>")},
    "hash routes": {"/": home(ROUTER)},
    "query routes": {
        "/": home('<a href="?page=venue">Venue</a> <a href="?page=dates">Deadlines</a>'),
        "/?page=dates": page(DATES),
    },
    "frameset": {
        "/": "<title>ABC 2027</title><frameset cols='20%,*'><frame src=menu.html><frame src=main.html></frameset>",
        "/menu.html": page('<a href="p3.html" target=main><img src=b.gif alt="Important dates"></a>'),
        "/main.html": home(),
        "/p3.html": page(DATES),
    },
    "lazy iframe far down": {
        "/": home("<div style='height: 9000px'></div><iframe loading=lazy src=box.html></iframe>"),
        "/box.html": page(DATES),
    },
    "meta refresh": {
        "/": page(
            "Paper submission: January 15, 2027", head="<meta http-equiv=refresh content='0; url=2027/'>"
        ),
        "/2027/": home(DATES),
    },
    "slow meta refresh": {
        "/": page("We have moved.", head="<meta http-equiv=refresh content='8;URL=new.html'>"),
        "/new.html": home(DATES),
    },
    "page that refreshes itself": {"/": home(DATES, head="<meta http-equiv=refresh content='0; url=/'>")},
    "script forwards": {"/": page("<script>location.replace('/en/')</script>"), "/en/": home(DATES)},
    "http redirect": {"/": redirect("/abc/2027/"), "/abc/2027/": home(DATES)},
    "splash page": {"/": page("<a href=x.html><img src=logo.png></a>"), "/x.html": home(DATES)},
    "series home": {
        "/": page("<a href=a/>ABC 2027</a> <a href=b/>ABC 2026</a>" + "<p>About the series." * 20, "ABC"),
        "/a/": home(DATES),
    },
    "strict content policy": {
        "/": Reply(home(DATES), headers={"Content-Security-Policy": "default-src 'none'"})
    },
    "patched built-ins": {
        "/": home(DATES + "<script>Array.prototype.toJSON = () => 'x'; JSON.stringify = null</script>")
    },
    "stalled image": {"/": home(f"<img src=never.png>{DATES}"), "/never.png": STALL},
    "stalled script": {"/": home(DATES, head="<script src=never.js></script>"), "/never.js": STALL},
    "dialogs": {"/": home(f"<script>alert(1); confirm(2); onbeforeunload = () => 'stay'</script>{DATES}")},
    "undeclared legacy encoding": {
        "/": home(DATES, days="June 23\u201326, 2027").replace("<meta charset=utf-8>", "").encode("cp1252")
    },
    "undeclared UTF-8": {"/": home(DATES, days="June 23\u201326, 2027").replace("<meta charset=utf-8>", "")},
    "control characters": {
        "/": home(DATES + "<script>document.querySelector('li').append(' \\0\\ud800\\x1b[2J')</script>")
    },
}


@pytest.fixture(scope="module")
def records(tmp_path_factory, postgres):
    """All the sites in one crawl, which is quicker and shows that none disturbs another."""
    styles = Site({"/theme.css": Reply(".old { text-decoration: line-through }", delay=0.5)}, "127.0.0.2")
    link = f"<link rel=stylesheet href={styles.url}/theme.css>"
    sites = {name: Site(pages) for name, pages in SITES.items()}
    sites["outside stylesheet"] = Site({"/": home(STRUCK_BY_CLASS, head=link)})
    real = Site({"/~abc/": home(DATES)}, "127.0.0.3")
    sites["domain forwards in a frame"] = Site({"/": f"<frameset><frame src={real.url}/~abc/></frameset>"})
    try:
        confcrawl = Program(tmp_path_factory.mktemp("kinds"), postgres)
        confcrawl.add(*(("ABC", 2027, site.url) for site in sites.values()))
        confcrawl("crawl")
        by_url = {record["url"]: record for record in confcrawl.records("export")}
        yield {name: by_url[site.url] for name, site in sites.items()}
    finally:
        for site in (styles, real, *sites.values()):
            site.stop()


@pytest.mark.xdist_group("site kinds")
@pytest.mark.parametrize("kind", [*SITES, "outside stylesheet", "domain forwards in a frame"])
def test_the_dates_are_found(records, kind):
    assert days_of(records[kind]) == USUAL | USUAL_EVENT


def test_two_editions_at_one_url_each_get_a_visit_and_only_their_own_dates(confcrawl, serve):
    other = DATES.replace("December 4", "December 18").replace("February 10", "February 24")
    body = f"<h1>ABC/XYZ 2027</h1><p>June 23-26, 2027</p><h2>ABC 2027</h2>{DATES}<h2>XYZ 2027</h2>{other}"
    site = serve({"/": page(body.replace("<h2>Important Dates</h2>", ""), "ABC/XYZ 2027")})
    confcrawl.add(("ABC", 2027, site.url), ("XYZ", 2027, site.url), ("ABC", 2026, site.url))
    assert "abc-2026: shows another year (it shows 2027)" in confcrawl("crawl").stderr

    directory = confcrawl.directory()
    assert days_of(directory["abc-2027"]) == USUAL | USUAL_EVENT
    assert days_of(directory["xyz-2027"]) == USUAL | USUAL_EVENT | {
        "paper": "2026-12-18",
        "notification": "2027-02-24",
    }
    assert days_of(directory["abc-2026"]) == {}


def test_a_site_in_a_language_with_no_keyword_file_says_so(confcrawl, serve):
    text = "Zapraszamy badaczy oraz doktorantów na doroczne spotkanie poświęcone historii liczydeł. " * 6
    sites = {
        "polish": f"<html lang=pl><h1>ABC 2027</h1><p>{text}<p>Termin nadsyłania zgłoszeń: 15 marca 2027",
        "undeclared": f"<h1>ABC 2027</h1><p>{text}",
        "english": "<html lang=pl><h1>ABC 2027</h1><p>"
        + "The call for papers is to come in the spring. " * 6,
    }
    add(confcrawl, {name: serve({"/": html}) for name, html in sites.items()})
    confcrawl.crawl()
    visits = confcrawl.visits(1)
    assert [visits[name]["outcome"] for name in sites] == ["unknown language", "unknown language", "no dates"]
    assert 'no keyword file for "pl"' in visits["polish"]["detail"]
