"""A small web with each kind of move, and each kind of decoy."""

import re

from tests.discovery.pages import edition
from tests.support.pages import page
from tests.support.web import redirect

BIRDS = "International Conference on Migratory Birds"


def known(confcrawl, web, *rows):
    confcrawl.add(*((acronym, year, web.url(address)) for acronym, year, address in rows))


def later(confcrawl, before):
    return {
        (r["acronym"], r["year"]): r["url"] for key, r in confcrawl.directory().items() if key not in before
    }


def test_each_kind_of_move_is_found(confcrawl, web):
    def link(address, text):
        return f"<p><a href='{web.url(address)}'>{text}</a>"

    moves = {
        ("PATH", 2027): ("path.test/2026/", "path.test/2027/"),
        ("SHORT", 2027): ("short.test/short26/", "short.test/short27/"),
        ("SUB", 2027): ("2026.sub.test/", "2027.sub.test/"),
        ("NTH", 2027): ("nth.test/21st/", "nth.test/22nd/"),
        ("COUNT", 2027): ("count.test/count9/", "count.test/count10/"),
        ("SKIP", 2028): ("skip.test/2026/", "skip.test/2028/"),
        ("DEEP", 2027): ("deep.test/2026/cfp.html", "deep.test/2027/"),
        ("HUB", 2027): ("hub.test/2026/", "uni.test/events/next/"),
        ("ROW", 2027): ("row.test/conf/2026/", "row.test/lima/"),
        ("LINK", 2027): ("link2026.test/", "link2027.test/"),
        ("TOLD", 2027): ("told.test/2026/", "faraway.test/"),
        ("SAME", 2027): ("same.test/", "same.test/"),
        ("APART", 2027): ("apart.test/", "apart.test/2027/"),
    }
    for (acronym, year), (old, new) in moves.items():
        web.put({old: edition(acronym, 2026)} | {new: edition(acronym, year)})
    web.put(
        {
            "path.test/2028/": edition("PATH", 2028, deadline="TBA"),
            "hub.test/": page(f"<h1>HUB conferences</h1>{link('uni.test/events/next/', '2027')}{link('hub.test/2026/', '2026')}", "HUB"),
            "row.test/": page("<h1>ROW</h1><table><tr><td>2027<td>Lima<td><a href=lima/>website</a></table>", "ROW"),
            "link2026.test/": edition("LINK", 2026, link("link2027.test/", "LINK 2027")),
            "told.test/2026/": edition("TOLD", 2026, f"<p>TOLD 2027 will be in Lima: see its <a href='{web.url('faraway.test/')}'>site</a>."),
        }
    )  # fmt: skip
    known(confcrawl, web, *((acronym, 2026, old) for (acronym, _), (old, _) in moves.items()))
    before = confcrawl.directory()

    assert len(confcrawl.records("discover", "--dry-run")) == len(moves) + 1
    assert confcrawl.directory() == before
    assert "14 editions added, 0 links changed, 0 held" in confcrawl("discover").stderr
    assert later(confcrawl, before) == {key: web.url(new) for key, (_, new) in moves.items()} | {
        ("PATH", 2028): web.url("path.test/2028/")
    }
    directory = confcrawl.directory()
    assert (directory["same-2027"]["paper"], directory["path-2028"]["paper"]) == ("2027-01-15", None)
    assert directory["same-2026"] == before["same-2026"]
    assert {row["series"] for row in confcrawl.records("series", "PATH")} == {"path-2026"}
    assert ("hub-2027", "paper", "announced") in {
        (c["id"], c["field"], c["kind"]) for c in confcrawl.records("changes")
    }

    said = confcrawl("discover").stderr
    assert "Nothing new" in said
    assert re.search(r"Tried \d+ addresses for \d+ series", said)
    assert confcrawl.directory() == directory


def test_no_decoy_is_added(confcrawl, web):
    def template(path):
        return edition("ECHO", "".join(re.findall(r"\d{4}", path)[:1]) or 2026)

    decoys = {
        "PARK": ("park2026.test/", {"park2027.test/": page("<h1>PARK 2027</h1><p>This domain is for sale.")}),
        "BARE": ("bare.test/bare2026/", {"bare.test/bare2027/": page("<h1>bare2027.test</h1><p>Index of /bare2027/", "bare2027.test")}),
        "ALL": ("all.test/2026/", {"all.test/*": edition("ALL", 2026, "<p>See you at ALL 2027!")}),
        "BACK": ("back.test/2026/", {"back.test/2027/": redirect("/2026/")}),
        "ECHO": ("echo.test/2026/", {"echo.test/*": template}),
        "SOFT": ("soft.test/2026/", {"soft.test/2027/": page("<h1>SOFT 2027: page not found</h1>", "SOFT 2027")}),
        "TWIN": ("twin2026.test/", {"twin2027.test/": edition("TWIN", 2027, name=BIRDS)}),
        "ELSE": ("else.test/2026/", {"else.test/2027/": edition("XYZ", 2027, name=BIRDS)}),
        "HOST": ("host.test/2026/", {"host.test/2027/": page("<h1>WXY 2027: Workshop on Wombats, at HOST 2027</h1>", "WXY 2027")}),
        "GUESS": ("guess2026.test/", {"guess2027.test/": edition("GUESS", 2027)}),
        "NAME": ("name.test/2026/", {"name.test/2027/": edition("NAME", 2027, name=BIRDS)}),
        "OFF": ("off.test/2026/", {"off.test/2027/": page("<h1>OFF 2027 is cancelled</h1><p>International Conference on Tidy Data Systems", "OFF 2027")}),
    }  # fmt: skip
    for acronym, (old, pages) in decoys.items():
        web.put({old: edition(acronym, 2026)} | pages)
    known(confcrawl, web, *((acronym, 2026, old) for acronym, (old, _) in decoys.items()))
    before = confcrawl.directory()
    confcrawl("discover")
    assert confcrawl.directory() == before
    held = {hold["acronym"]: hold for hold in confcrawl.records("review")}
    assert held.keys() == {"GUESS", "NAME", "OFF"}
    assert "guessed" in held["GUESS"]["reason"]
    assert held["GUESS"]["dates"] == {"paper": "2027-01-15", "start": "2027-06-23", "end": "2027-06-26"}
    assert "GUESS 2027: a new edition at" in confcrawl("report").stdout

    confcrawl("review", "accept", held["GUESS"]["id"])
    confcrawl("review", "reject", held["NAME"]["id"])
    assert confcrawl.records("discover", "--only", "NAME", "--only", "OFF", "--only", "GUESS") == []
    assert later(confcrawl, before) == {("GUESS", 2027): web.url("guess2027.test/")}
    assert [hold["acronym"] for hold in confcrawl.records("review")] == ["OFF"]


def test_a_current_site_that_has_gone_is_looked_for(confcrawl, web):
    web.put(
        {
            "lost.test/2027/": edition("LOST", 2027),
            "told.test/": page(f"<h1>TOLD 2027</h1><p>We have moved <a href='{web.url('new.test/')}'>here</a>.", "TOLD"),
            "new.test/": edition("TOLD", 2027),
            "again.test/2026/": edition("AGAIN", 2026, f"<a href='{web.url('uni.test/')}'>AGAIN 2027</a>"),
            "uni.test/": edition("AGAIN", 2027),
            "fine.test/2027/": edition("FINE", 2027),
            "fine.test/": edition("FINE", 2027),
        }
    )  # fmt: skip
    rows = [
        ("LOST", 2027, "lost.test/2027/old.html"),
        ("TOLD", 2027, "told.test/"),
        ("FINE", 2027, "fine.test/2027/"),
    ]
    known(confcrawl, web, *rows, ("AGAIN", 2026, "again.test/2026/"), ("AGAIN", 2027, "lapsed.test/"))
    found = {record["id"]: (record["result"], record["url"]) for record in confcrawl.records("discover")}
    assert found == {
        "lost-2027": ("moved", web.url("lost.test/2027/")),
        "again-2027": ("moved", web.url("uni.test/")),
        "told-2027": ("held", web.url("new.test/")),
    }
    assert confcrawl.directory()["again-2027"]["paper"] == "2027-01-15"
    confcrawl("review", "accept", "TOLD")
    assert confcrawl.directory()["told-2027"]["url"] == web.url("new.test/")


def test_guessing_can_be_turned_off_and_backs_off(confcrawl, web):
    web.put({"abc2026.test/": edition("ABC", 2026)})
    known(confcrawl, web, ("ABC", 2026, "abc2026.test/"))
    confcrawl("discover", "-s", "DISCOVER_GUESS_DOMAINS=0")
    assert web.looked_up() == {"abc2026.test"}

    confcrawl("discover")
    assert {"abc2027.test", "abc2027.org", "abc27.github.io"} < web.looked_up()
    confcrawl.sql("UPDATE confcrawl.attempt SET failures = 9")
    web.put({"abc2027.test/": edition("ABC", 2027)})
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-02T02:00:00Z"
    assert confcrawl.records("discover") == []
    assert web.looked_up() == {"abc2026.test"}
    confcrawl.env["CONFCRAWL_NOW"] = "2026-11-04T02:00:00Z"
    assert [record["result"] for record in confcrawl.records("discover")] == ["held"]


def test_an_added_edition_can_be_taken_out_or_confirmed_by_its_directory(confcrawl, web):
    web.put(
        {
            f"{name.lower()}.test/{year}/": edition(name, year)
            for name in ("ABC", "XYZ")
            for year in (2026, 2027)
        }
    )
    rows = [("ABC", 2026, "abc.test/2026/"), ("XYZ", 2026, "xyz.test/2026/")]
    known(confcrawl, web, *rows)
    abc, xyz = (record["review"] for record in confcrawl.records("discover"))

    web.put({"elsewhere.test/": edition("XYZ", 2027)})
    known(confcrawl, web, *rows, ("XYZ", 2027, "elsewhere.test/"))
    assert "is also listed in" in confcrawl("review", "reject", abc, xyz, status=2).stderr
    confcrawl("review", "reject", abc)
    assert confcrawl.records("discover") == []
    assert list(confcrawl.directory()) == ["abc-2026", "xyz-2026", "xyz-2027"]
    assert confcrawl.directory()["xyz-2027"]["url"] == web.url("elsewhere.test/")
    confcrawl("review", "accept", abc)
    assert confcrawl.directory()["abc-2027"]["paper"] == "2027-01-15"


def test_a_new_folder_on_a_shared_host_is_held_unless_the_series_links_to_it(confcrawl, web):
    listing = f"<p>New on our platform: <a href='{web.url('pages.test/view/abc2027/')}'>ABC 2027</a>"
    web.put(
        {
            "pages.test/": page(f"<h1>Free pages for everyone</h1>{listing}", "Pages"),
            "pages.test/view/abc2026/": edition("ABC", 2026),
            "pages.test/view/abc2027/": edition("ABC", 2027),
            "pages.test/view/def2026/": edition("DEF", 2026, "<a href=../def2027/>DEF 2027</a>"),
            "pages.test/view/def2027/": edition("DEF", 2027),
            "pages.test/view/ghi/2026/": edition("GHI", 2026),
            "pages.test/view/ghi/2027/": edition("GHI", 2027),
            "jkl2026.blogs.test/": edition("JKL", 2026),
            "jkl2027.blogs.test/": edition("JKL", 2027),
        }
    )
    folders = {"ABC": "abc2026", "DEF": "def2026", "GHI": "ghi/2026"}
    rows = [(acronym, 2026, f"pages.test/view/{folder}/") for acronym, folder in folders.items()]
    known(confcrawl, web, *rows, ("JKL", 2026, "jkl2026.blogs.test/"))
    found = {record["acronym"]: record for record in confcrawl.records("discover")}
    assert {name: record["result"] for name, record in found.items()} == {
        "ABC": "held",
        "DEF": "added",
        "GHI": "added",
        "JKL": "held",
    }
    assert "others may publish" in found["ABC"]["reason"]


def test_the_link_is_an_editions_front_page(confcrawl, web):
    def with_link(acronym, address):
        return edition(acronym, 2026, f"<a href='{web.url(address)}'>Visas for {acronym} 2027</a>")

    web.put(
        {
            "abc.test/2026/": with_link("ABC", "lima.test/abc27/attend/visa.html"),
            "lima.test/abc27/attend/visa.html": edition("ABC", 2027),
            "lima.test/abc27/": edition("ABC", 2027),
            "def.test/2026/": with_link("DEF", "oslo.test/visa-information/"),
            "oslo.test/visa-information/": edition("DEF", 2027),
            "oslo.test/": edition("DEF", 2027),
            "ghi.test/2026/": with_link("GHI", "rome.test/visa-information/"),
            "rome.test/visa-information/": edition("GHI", 2027),
        }
    )
    known(confcrawl, web, *((name, 2026, f"{name.lower()}.test/2026/") for name in ("ABC", "DEF", "GHI")))
    assert {record["acronym"]: record["url"] for record in confcrawl.records("discover")} == {
        "ABC": web.url("lima.test/abc27/"),
        "DEF": web.url("oslo.test/"),
    }


def test_a_removed_edition_is_not_found_again(confcrawl, web):
    web.put({f"abc.test/{year}/": edition("ABC", year) for year in (2026, 2027)})
    known(confcrawl, web, ("ABC", 2026, "abc.test/2026/"), ("ABC", 2027, "abc.test/2027/"))
    confcrawl("remove", "ABC:2027")
    assert confcrawl.records("discover") == []
