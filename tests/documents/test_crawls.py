"""Documents, banners, old encodings and a user's words, through the real program."""

import io
import json
import os
import shutil
import zipfile
import zlib

import psutil
import pytest
from PIL import Image

from tests.extract.test_languages import CALLS
from tests.support.documents import ROWS, Sheet, banner, call_as_docx, call_as_pdf
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home, page
from tests.support.program import wait_until
from tests.support.web import Reply

TEXT = "ABC 2027\nJune 23-26, 2027\nWrite to <abc@example.org>\n\n" + "".join(f"{a:30}{b}\n" for a, b in ROWS)


def linking(path, body=""):
    return home(f"{body}<a href='{path}'>Call for papers</a>")


def extract(confcrawl, targets, *options, status=0):
    result = confcrawl("extract", *targets, "--format", "jsonl", *options, status=status)
    return [days_of(json.loads(line)) for line in result.stdout.splitlines()], result.stderr


def test_calls_as_files_and_as_urls(confcrawl, serve):
    files = {
        "a.pdf": call_as_pdf(),
        "b.docx": call_as_docx(),
        "c.txt": TEXT.encode(),
        "no ending": TEXT.encode(),
    }
    for name, body in files.items():
        (confcrawl.folder / name).write_bytes(body)
    site = serve({"/get?id=3": Reply(call_as_pdf(), headers={"Content-Type": "application/octet-stream"})})
    assert extract(confcrawl, [*files, f"{site.url}/get?id=3"]) == ([USUAL | USUAL_EVENT] * 5, "")


def test_only_this_editions_call_is_downloaded(confcrawl, serve):
    other = serve({"/cfp.pdf": call_as_pdf(name="XYZ 2027"), "/ours.docx": call_as_docx()})
    links = (
        "<a href=/paper7.pdf>Paper</a> <a href=/cfp-2026.pdf>Call for papers</a> <a href=/cfp.txt>Text</a>"
    )
    own = serve({"/": linking("/cfp.pdf", links), "/cfp.pdf": call_as_pdf(), "/cfp.txt": TEXT})
    elsewhere = [serve({"/": linking(other.url + path)}) for path in other.pages]
    days, _ = extract(confcrawl, [site.url for site in (own, *elsewhere)], "--acronym", "ABC", "--year", 2027)
    assert days == [USUAL | USUAL_EVENT, USUAL_EVENT, USUAL | USUAL_EVENT]
    assert own.paths == ["/", "/cfp.pdf"]


def long_pdf():
    sheet = Sheet()
    for _ in range(101):
        sheet.heading().showPage()
    return sheet.pdf()


def swelling_pdf(stream, repeats):
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(stream) for _ in range(repeats)) + packer.flush()
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>endobj\n"
        + b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream endobj\n" % (len(packed), packed)
        + b"trailer<</Root 1 0 R>>\n%%EOF"
    )


def swelling_docx():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 30_000_000)
    return file.getvalue()


def test_a_bad_document_is_skipped_with_its_reason(confcrawl, serve):
    bad = {
        "cut.pdf": (call_as_pdf()[:600], "it is damaged"),
        "locked.pdf": (call_as_pdf(encrypt="secret"), "it is encrypted"),
        "long.pdf": (long_pdf(), "101 pages, over 100 (DOCUMENT_MAX_PAGES)"),
        "scan.pdf": (swelling_pdf(b"0 0 m 5 5 l S ", 1), "it has no text"),
        "swelling.pdf": (swelling_pdf(b"0 0 m 5 5 l S " * 10**5, 60), "300 MB (DOCUMENT_MAX_MEMORY)"),
        "cut.docx": (call_as_docx()[:2000], "it is damaged"),
        "swelling.docx": (swelling_docx(), "unpacks to over 20 MB"),
        "old.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "old format"),
    }
    sites = [serve({"/": linking(name, DATES), f"/{name}": body}) for name, (body, _) in bad.items()]
    days, said = extract(confcrawl, [site.url for site in sites], "-s", f"DOCUMENT_MAX_MEMORY={300 * 2**20}")
    assert days == [USUAL | USUAL_EVENT] * len(bad)
    for line, (name, (_, reason)) in zip(said.splitlines(), bad.items(), strict=True):
        assert f"read (skipped {name}: " in line
        assert reason in line


def test_a_document_that_fails_tonight_loses_nothing(confcrawl, serve):
    site = serve({"/": linking("/cfp.pdf"), "/cfp.pdf": call_as_pdf()})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl")
    assert confcrawl.directory()["abc-2027"]["evidence"]["paper"]["page"] == f"{site.url}/cfp.pdf"
    site.pages["/cfp.pdf"] = call_as_pdf()[:600]
    confcrawl("crawl")
    visit = confcrawl.visits(2)["abc-2027"]
    assert (visit["outcome"], visit["detail"]) == ("partial", f"{site.url}/cfp.pdf: it is damaged")
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT


def dateless(top):
    return page(f"{top}<h1>ABC 2027</h1>{DATES}")


def showing(serve, image, name="top.png"):
    return serve({"/": dateless(f"<img src={name}>"), f"/{name}": image})


def as_tesseract(confcrawl, script):
    path = confcrawl.folder / "tesseract"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return "-s", f"TESSERACT_PATH={path}"


PROGRAMME = "<p style=height:900px>" + "".join(
    f"<h3>June {day}, 2027</h3><p>Talks, lunch" for day in (24, 25)
)
SVG = "<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 600 120'><text x='20' y='70' font-size='30' font-family='sans-serif'>ABC 2027, 23-26 June</text></svg>"


def test_banners(confcrawl, serve):
    background = "<style>header { height: 260px; background: url(b.jpg) }</style><header></header>"
    (confcrawl.folder / "saved.html").write_text(dateless("<img src=saved.png>"))
    (confcrawl.folder / "saved.png").write_bytes(banner())
    read = [
        "saved.html",
        serve({"/": dateless(background), "/b.jpg": banner(kind="JPEG", ink="black", paper="#ffd080")}).url,
        showing(serve, banner(paper="#00000000")).url,
        showing(serve, SVG, "top.svg").url,
        serve({"/": dateless("<img src=b.png>") + PROGRAMME, "/b.png": banner()}).url,
    ]
    huge = io.BytesIO()
    Image.new("1", (9000, 9000)).save(huge, "PNG")
    unread = [
        showing(serve, image).url
        for image in (
            banner("ABC 2026", "June 23-26, Naples"),
            banner("ABC 2027", "Paper deadline: June 3, 2027"),
            banner("ABC 2027", "Co-located symposium", "June 21-22"),
            banner("XYZ 2027", "June 21-22, Naples"),
            banner()[:300],
            huge.getvalue(),
        )
    ]
    days, said = extract(confcrawl, read + unread)
    assert days == [USUAL | USUAL_EVENT] * len(read) + [USUAL] * len(unread)
    assert [line.partition(": read ")[2] for line in said.splitlines()] == [
        "(skipped top.png: it is damaged, or no picture)",
        "(skipped top.png: it has over 40 million pixels)",
    ]


def test_a_banner_is_read_only_if_needed_and_only_once(confcrawl, serve):
    counted = as_tesseract(
        confcrawl, f'echo >>{confcrawl.folder}/calls; exec {shutil.which("tesseract")} "$@"'
    )
    in_text = serve({"/": home("<img src=top.png>"), "/top.png": banner("ABC 2027", "July 1-2")})
    sites = [showing(serve, banner()), showing(serve, banner())]
    confcrawl.add(("ABC", 2027, sites[0].url))
    confcrawl("crawl", *counted)
    days, _ = extract(confcrawl, [sites[1].url, in_text.url], *counted)
    assert days == [USUAL | USUAL_EVENT, USUAL_EVENT]
    assert (confcrawl.folder / "calls").read_text() == "\n"
    assert in_text.paths == ["/"]

    sites[0].pages["/top.png"] = Reply(status=500)
    confcrawl("reread")
    confcrawl("crawl")
    record = confcrawl.directory()["abc-2027"]
    assert days_of(record) == USUAL | USUAL_EVENT
    assert record["evidence"]["start"]["quote"] == "June 23-26, Naples"
    assert record["evidence"]["start"]["page"] == f"{sites[0].url}/#banner"
    assert confcrawl.records("review") == []


def test_a_banner_long_unused_leaves_the_cache(confcrawl, serve):
    (folder := confcrawl.home / "banners").mkdir()
    for name in ("old.json", "recent.json"):
        (folder / name).touch()
    os.utime(folder / "old.json", (0, 0))
    extract(confcrawl, [showing(serve, banner()).url])
    assert [(folder / name).exists() for name in ("old.json", "recent.json")] == [False, True]


def test_a_bad_banner_does_not_hold_up_its_pages_deadlines(confcrawl, serve):
    site = showing(serve, banner()[:300])
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl")
    site.pages["/"] = site.pages["/"].replace("December 4", "<s>December 4</s> December 11")
    confcrawl("crawl")
    assert confcrawl.directory()["abc-2027"]["paper"] == "2026-12-11"
    visit = confcrawl.visits(2)["abc-2027"]
    assert (visit["outcome"], visit["detail"]) == ("read", "skipped top.png: it is damaged, or no picture")


def test_a_banner_that_fails_tonight_keeps_its_days_from_a_programme(confcrawl, serve):
    site = serve({"/": dateless("<img src=b.png>") + PROGRAMME, "/b.png": banner()})
    confcrawl.add(("ABC", 2027, site.url))
    confcrawl("crawl")
    site.pages["/b.png"] = Reply(status=500)
    confcrawl("crawl")
    assert days_of(confcrawl.directory()["abc-2027"]) == USUAL | USUAL_EVENT


def test_without_tesseract_it_says_so_once(confcrawl, serve):
    days, said = extract(
        confcrawl, [showing(serve, banner()).url for _ in range(2)], "-s", "TESSERACT_PATH=/none"
    )
    assert days == [USUAL] * 2
    assert len(said.splitlines()) == 1
    assert "Tesseract is not installed" in said


def test_a_reader_that_hangs_is_ended(confcrawl, serve):
    hanging = as_tesseract(confcrawl, f"echo $$ >{confcrawl.folder}/pid; exec sleep 300")
    days, said = extract(confcrawl, [showing(serve, banner()).url], *hanging, "-s", "PAGE_TIMEOUT=6")
    assert days == [USUAL]
    assert "skipped top.png: reading it took over 6 s" in said
    pid = int((confcrawl.folder / "pid").read_text())
    wait_until(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)


ENCODINGS = {"fr list": "cp1252", "ru list": "cp1251", "ru table": "koi8-r", "zh list": "gbk", "zh traditional": "big5", "ja prose": "shift_jis", "ja numbers": "euc-jp", "ko table": "euc-kr"}  # fmt: skip


@pytest.mark.parametrize("declared_in", ["header", "page", "nowhere"])
def test_old_encodings(confcrawl, serve, declared_in):
    pages = {}
    for n, (name, encoding) in enumerate(ENCODINGS.items()):
        html = CALLS[name].replace(
            "<meta charset=utf-8>", f"<meta charset={encoding}>" * (declared_in == "page")
        )
        charset = f"; charset={encoding}" * (declared_in == "header")
        pages[f"/{n}/"] = Reply(
            html.encode(encoding, "xmlcharrefreplace"), headers={"Content-Type": f"text/html{charset}"}
        )
    site = serve(pages)
    days, _ = extract(confcrawl, [site.url + path for path in pages])
    assert dict(zip(ENCODINGS, days, strict=True)) == dict.fromkeys(ENCODINGS, USUAL | USUAL_EVENT)


def test_links_are_followed_in_the_sites_language(confcrawl, serve):
    menu = "<a href=/1>論文募集</a> <a href=/2>組織委員</a> <a href=/3>重要日程</a>"
    site = serve({"/": page(f"<h1>ABC 2027</h1>{'<p>ようこそ</p>' * 50}{menu}"), "/3": CALLS["ja table"]})
    assert extract(confcrawl, [site.url])[0] == [USUAL | USUAL_EVENT]
    assert site.paths == ["/", "/3", "/1"]


DUTCH = """
[meanings]
until = ["tot en met"]
"important date" = ["belangrijke data"]
submission = ["indien(en|ing)"]
notification = ["bericht aan auteurs"]
"final version" = ["definitieve versie"]
"""


def test_a_user_adds_a_language_and_a_word(confcrawl):
    rows = "<li>Indienen: 4 december 2026<li>Bericht aan auteurs: 10 februari 2027<li>Definitieve versie: 5 maart 2027"
    (confcrawl.folder / "nl.html").write_text(
        page(f"<h1>ABC 2027</h1>23 tot en met 26 juni 2027<ul>{rows}</ul>")
    )
    (confcrawl.folder / "en.html").write_text(home(DATES.replace("Camera-ready version", "Galleys")))
    (confcrawl.home / "keywords").mkdir()
    (confcrawl.home / "keywords/nl.toml").write_text(DUTCH)
    (confcrawl.home / "keywords/en.toml").write_text('[meanings]\n"camera ready" = ["galley"]')
    assert extract(confcrawl, ["nl.html", "en.html"])[0] == [USUAL | USUAL_EVENT] * 2
