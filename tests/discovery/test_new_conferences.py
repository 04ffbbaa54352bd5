from tests.discovery.pages import edition
from tests.support.pages import page

LAB = page("<h1>Tidy Data Lab</h1><h2>People</h2><p>We are a research group.<h2>Publications</h2><p>Two papers at KNOWN 2026.", "Tidy Data Lab")  # fmt: skip
JOURNAL = page("<h1>Journal of Tidy Data</h1><p>ISSN 1234-5678. Volume 12, Issue 3. Editorial board.<h2>Call for papers</h2><p>Submission deadline: March 1, 2027", "Journal of Tidy Data")  # fmt: skip


def conference(acronym, subject, year=2027, more="", deadline="January 15"):
    return edition(acronym, year, more, f"International Conference on {subject}", deadline)


def test_a_calendar_leads_to_what_the_directory_lacks(confcrawl, web):
    def links(texts):
        return "".join(f"<li><a href='{web.url(address)}'>{text}</a>" for address, text in texts.items())

    listed = {
        "birds.test/": "BIRDS 2027",
        "birds.test/2027/cfp.html": "BIRDS 2027 call for papers",
        "mirror.test/": "KNOWN 2027",
        "namesake.test/": "International Conference on Nautical Knots",
        "past.test/": "PAST 2025",
        "lab.test/": "Our lab",
        "journal.test/": "Journal",
        "society.test/calendar?page=2": "Next",
    }
    web.put(
        {
            "society.test/": page(f"<h1>The Tidy Society</h1><ul>{links({'society.test/calendar': 'Calendar'})}</ul>", "Tidy Society"),
            "society.test/calendar": page(f"<h1>Upcoming events</h1><ul>{links(listed)}</ul>", "Calendar"),
            "society.test/calendar?page=2": page(f"<h1>Upcoming events</h1><ul>{links({'ferns.test/': 'Homepage'})}</ul>", "Calendar"),
            "birds.test/": conference("BIRDS", "Migratory Birds", more="<a href=workshops.html>Workshops</a>"),
            "birds.test/2027/cfp.html": conference("BIRDS", "Migratory Birds"),
            "birds.test/workshops.html": page(f"<h1>Workshops</h1><ul>{links({'owls.test/': 'OWLS 2027'})}</ul>", "Workshops"),
            "owls.test/": edition("OWLS", 2027, name="Workshop on Nocturnal Hunters", deadline="March 3"),
            "ferns.test/": conference("FERNS", "Ferns and Mosses", more="<a href=dates.html>Dates</a>", deadline="TBA"),
            "ferns.test/dates.html": page("<h1>FERNS 2027</h1><h2>Important Dates</h2><ul><li>Notification: April 9, 2027</ul>", "FERNS 2027"),
            "known.test/": conference("KNOWN", "Known Things"),
            "mirror.test/": conference("KNOWN", "Known Things"),
            "namesake.test/": conference("KNOWN", "Nautical Knots").replace("June", "July"),
            "past.test/": conference("PAST", "Old Things", 2025),
            "lab.test/": LAB,
            "journal.test/": JOURNAL,
        }
    )  # fmt: skip
    confcrawl.add(("KNOWN", 2027, web.url("known.test/")))
    confcrawl("crawl")
    confcrawl("discover", web.url("society.test/"))

    held = {hold["acronym"]: hold for hold in confcrawl.records("review")}
    assert {name: hold["new"] for name, hold in held.items()} == {
        "BIRDS": web.url("birds.test/"),
        "OWLS": web.url("owls.test/"),
        "FERNS": web.url("ferns.test/"),
        "KNOWN": web.url("namesake.test/"),
    }
    assert (held["OWLS"]["year"], held["OWLS"]["name"]) == (2027, "Workshop on Nocturnal Hunters")
    assert held["OWLS"]["found_on"] == web.url("birds.test/workshops.html")
    assert held["FERNS"]["dates"]["notification"] == "2027-04-09"
    assert list(confcrawl.directory()) == ["known-2027"]
    assert "past.test" not in web.looked_up()

    confcrawl("review", "accept", held["OWLS"]["id"], held["KNOWN"]["id"])
    confcrawl("review", "reject", held["FERNS"]["id"])
    assert confcrawl.records("discover", web.url("society.test/")) == []
    assert len({row["series"] for row in confcrawl.records("series")}) == 3


def test_the_budget_goes_to_links_that_are_called_conferences(confcrawl, web):
    noise = "".join(f"<li><a href='{web.url(f'member{n}.test/')}'>Member</a>" for n in range(30))
    wanted = f"<li><a href='{web.url('birds.test/')}'>BIRDS 2027</a>"
    web.put(
        {
            "list.test/": page(f"<ul>{noise}{wanted}</ul>", "Links"),
            "birds.test/": conference("BIRDS", "Migratory Birds"),
        }
    )
    found = confcrawl.records("discover", web.url("list.test/"), "-s", "DISCOVER_MAX_PAGES=2")
    assert [record["acronym"] for record in found] == ["BIRDS"]
    assert web.looked_up() == {"list.test", "birds.test"}


def test_events_that_known_sites_mention(confcrawl, web):
    mention = f"<p>Co-located with <a href='{web.url('birds.test/')}'>BIRDS 2027</a>."
    web.put(
        {
            "known.test/": conference("KNOWN", "Known Things", more=mention),
            "birds.test/": conference("BIRDS", "Migratory Birds"),
        }
    )
    confcrawl.add(("KNOWN", 2027, web.url("known.test/")))
    assert [record["acronym"] for record in confcrawl.records("discover", "--mentioned")] == ["BIRDS"]


def test_bad_starts_are_named(confcrawl, web):
    assert "The directory is empty" in confcrawl("discover", status=2).stderr
    assert "give --only ABC" in confcrawl("discover", "ABC", status=2).stderr
    assert "nowhere.test" in confcrawl("discover", web.url("nowhere.test/"), status=1).stderr
