"""Dumps of each released schema, with what the commands then said of them.

Whoever adds a migration adds one: `python -m tests.release.dumps`. Those that are there never change.
"""

import json
import sys
import tempfile
from pathlib import Path

from confcrawl.store.db.cluster import PrivateCluster
from confcrawl.store.db.migrate import LATEST
from tests.support.documents import call_as_pdf
from tests.support.pages import DATES, home
from tests.support.program import Program
from tests.support.server import Server
from tests.support.systems import END_OF_4_DECEMBER_AOE, hotcrp_site
from tests.support.web import Site

FOLDER = Path(__file__).with_name("dumps")
NOW = "2026-11-05T12:00:00Z"
# By the kind of record that each writes.
READINGS = {
    "edition": "export",
    "change": "changes --all --since 2020-01-01",
    "undelivered": "changes --consumer mailer --peek",
    "held": "review --past",
    "rejected": "review --past --rejected",
    "run": "runs",
    "visit": "runs 2",
    "series": "series",
}

_CCFDDL = """- title: ABC
  description: Conference on Abacus Computing
  sub: DB
  rank: {{ccf: B}}
  dblp: abc
  confs:
    - year: 2027
      id: abc27
      link: {site}/abc/2027/
      timeline:
        - deadline: '2026-12-04 23:59:59'
      timezone: AoE
      date: June 23-26, 2027
      place: Naples, Italy
"""
_TOPICS = (
    "<h2>International Conference on Natural Language Processing</h2><h2>Topics of interest</h2>"
    "<ul><li>machine translation<li>language models<li>parsing<li>question answering</ul>"
)
_POSTERS = "<h2>Posters</h2><ul><li>Poster submission: March 20, 2027</ul>"


def _live_a_week(confcrawl):
    pages = {
        "/abc/2027/": home(f"{_TOPICS}<a href=dates>Important dates</a>"),
        "/abc/2027/dates": home(DATES + _POSTERS),
        "/row/": home("<a href=cfp.pdf>Call for papers</a>", "ROW 2027"),
        "/row/cfp.pdf": call_as_pdf(name="ROW 2027"),
        "/old/2027/": home(DATES, "OLD 2027"),
    }
    site, system = Site(pages), Site(hotcrp_site(END_OF_4_DECEMBER_AOE, "ROW 2027"), "127.0.0.2")
    pages["/row/"] += f"<p><a href={system.url}>Submit your paper</a>"
    (confcrawl.folder / "abc.yml").write_text(_CCFDDL.format(site=site.url))
    confcrawl("import", "abc.yml")
    confcrawl.add(("OLD", 2026, f"{site.url}/old/2026/"), ("ABAC", 2027, f"{site.url}/abacus/"))
    confcrawl("merge", "abc-2027", "abac-2027")
    confcrawl("set", "old-2026", "paper", "2025-12-05 17:00 Europe/Zurich", "--note", "Ünï \\. =1+1")
    confcrawl("set", "old-2026", "start", "2026-06-23")
    confcrawl.sql(
        f"CREATE TABLE conference AS SELECT 7 AS id, 'ROW' AS acronym, 2027 AS year, '{site.url}/row/' AS url, NULL::date AS paper"
    )
    columns = json.dumps({name: name for name in ("id", "acronym", "year", "url", "paper")})
    confcrawl.crawl("-s", "DIRECTORY_TABLE=conference", "-s", f"DIRECTORY_COLUMNS={columns}")
    confcrawl("set", "abc-2027", "notification", "2027-02-12")
    for night, day in ((2, 11), (3, 18)):
        pages["/abc/2027/dates"] = home(DATES.replace("December 4", f"December {day}") + _POSTERS)
        confcrawl.crawl(at=f"2026-11-0{night}T02:00:00Z")
        confcrawl("changes", "--consumer", "mailer")
    confcrawl("undo", 3)
    confcrawl("sync", "abc.yml")
    confcrawl("discover", "-s", "DISCOVER_GUESS_DOMAINS=0")
    (confcrawl.folder / "more.csv").write_text(f"acronym,year,url\nGONE,2027,{site.url}/gone/\n")
    confcrawl("import", "more.csv")
    confcrawl("remove", "GONE")
    (confcrawl.folder / "lab.csv").write_text("Venue,Rank\nABC,A\n")
    confcrawl("import", "lab.csv", "--tag", "lab")
    pages["/hook"] = ""
    confcrawl("notify", "-s", f"NOTIFY={site.url.replace('http', 'json')}/hook")
    with Server(confcrawl) as server:
        server.sign_in()
    site.stop()
    system.stop()


def main():
    dump = FOLDER / f"{LATEST}.dump"
    if dump.exists():
        sys.exit(f"{dump} is there already.")
    with tempfile.TemporaryDirectory() as folder:
        cluster = PrivateCluster(Path(folder))
        confcrawl = Program(Path(folder), cluster.acquire())
        try:
            _live_a_week(confcrawl)
            confcrawl.env["CONFCRAWL_NOW"] = NOW
            confcrawl("db", "dump", dump)
            said = {kind: confcrawl.records(*command.split()) for kind, command in READINGS.items()}
            dump.with_suffix(".json").write_text(json.dumps(said, indent=1, ensure_ascii=False) + "\n")
            dump.with_suffix(".ics").write_bytes(confcrawl("export", "--format", "ics").stdout.encode())
        finally:
            cluster.release()


if __name__ == "__main__":
    main()
