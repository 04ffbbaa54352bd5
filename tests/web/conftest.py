from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from confcrawl.download.browser.chromium import find_browser
from tests.support.documents import Sheet
from tests.support.pages import DATES, home
from tests.support.program import Program
from tests.support.server import Server
from tests.support.web import Site

MARKUP = "<img src=x onerror=alert(1)>"
ODD_ID = "a/../b ?#%<é>"

expect.set_options(timeout=90_000)


def _call(subject, topics, dates):
    items = "".join(f"<li>{topic}" for topic in topics.split(", "))
    return (
        "<nav><a href=/>Home</a> <a href=/>Sponsorship</a></nav>"
        f"<h2>International Conference on {subject}</h2><h2>Topics of interest</h2><ul>{items}</ul>{dates}"
    )


def _pdf_call():
    sheet = Sheet()
    sheet.heading("KEYS 2027")
    sheet.text(72, 200, "We especially welcome work on isogenies.")
    return sheet.pdf()


@pytest.fixture(scope="session")
def shelf(new_database, tmp_path_factory):
    """A served directory that was crawled twice, and that no test changes. It is 05:00 on 2 November 2026."""
    program = Program(tmp_path_factory.mktemp("shelf"), new_database())
    language = "machine translation, language models, parsing, question answering, ML/NLP toolkits"
    escaped = MARKUP.replace("<", "&lt;")
    dates = DATES.replace("4, 2026", f"4, 2026, 23:59 AoE {escaped}")
    dates += "<h2>Posters</h2><ul><li>Poster submission: March 20, 2027</ul>"
    rounds = "".join(
        f"<h3>Round {n}</h3><ul><li>Paper submission: {due}<li>Notification: {told}</ul>"
        for n, due, told in (
            (1, "September 1, 2026", "October 20, 2026"),
            (2, "January 15, 2027", "March 1, 2027"),
        )
    )
    secrets = "encryption, zero-knowledge proofs, signatures, secure computation, attacks on language models"
    pages = {
        "/lingo/": home(_call("Natural Language Processing", language, dates), "LINGO 2027"),
        "/keys/": home(
            _call("Applied Cryptography", secrets, f"{rounds}<a href=cfp.pdf>Call for papers</a>"),
            "KEYS 2027",
        ),
        "/keys/cfp.pdf": _pdf_call(),
    }
    site = Site(pages)
    (program.folder / "table.csv").write_text(
        "id,acronym,year,url,tags,paper,place,name\n"
        f",LINGO,2027,{site.url}/lingo/,AI,,,\n"
        f",LINGO,2026,{site.url}/lingo26/,AI,2025-12-05,Oslo,\n"
        f",KEYS,2027,{site.url}/keys/,Security;CORE-A*,,,\n"
        f',SIGLOG,2026,{site.url}/log/,Theory,2026-02-01,"Zürich, Switzerland",Логика и 形式化方法\n'
        f",EAST,2027,{site.url}/east/,Theory,2026-11-02 09:00 UTC+8,,\n"
        f"{ODD_ID},{MARKUP},2027,{site.url}/odd/,{MARKUP},2027-02-01,{MARKUP},{MARKUP}\n"
    )
    program("import", "table.csv")
    program.crawl("lingo-2027", "keys-2027")
    pages["/lingo/"] = pages["/lingo/"].replace(
        "December 4, 2026", "<s>December 4, 2026</s> December 11, 2026"
    )
    program.crawl("lingo-2027", "keys-2027", at="2026-11-02T02:00:00Z")
    site.stop()
    program.env["CONFCRAWL_NOW"] = "2026-11-02T05:00:00Z"
    with Server(program) as server:
        yield server


@pytest.fixture
def browser():
    """A page in Tokyo. A script's error, a dialog or anything that the content policy blocks fails the test."""
    faults = []
    with (
        sync_playwright() as driver,
        closing(driver.chromium.launch(executable_path=find_browser(""))) as chromium,
    ):
        page = chromium.new_page(timezone_id="Asia/Tokyo")
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield page
    assert not faults
