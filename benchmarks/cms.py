"""Serves invented conference sites with the weight of a typical CMS, each on a loopback address of its own.

A page loads 10 stylesheets (450 KB), 10 scripts (400 KB), 8 images, 2 fonts and a tracker from another host.
Files have ETags. Pages have none, and carry fresh nonces and a timestamp in every answer.
"""

import argparse
import asyncio
import csv
import io
import json
import random
import secrets
import time
import zlib
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from pathlib import Path

from aiohttp import web
from PIL import Image

THIRD_PARTY = "127.0.0.2"
STYLES = {"blocks": 110, "theme": 130, "icons": 70, "builder": 60, "slider": 30} | {
    f"plugin-{n}": 10 for n in range(5)
}
SCRIPTS = {"library": 90, "migrate": 15, "builder": 110, "slider": 100, "theme": 35} | {
    f"plugin-{n}": 10 for n in range(5)
}
MENU = {
    "": "Home",
    "call-for-papers/": "Call for Papers",
    "important-dates/": "Important Dates",
    "submission/": "Submission Guidelines",
    "call-for-workshops/": "Call for Workshops",
    "committees/": "Committees",
    "keynotes/": "Keynotes",
    "registration/": "Registration",
    "venue/": "Venue",
    "sponsors/": "Sponsors",
    "contact/": "Contact",
}
TOWNS = ("Porto, Portugal", "Kyoto, Japan", "Tartu, Estonia", "Lyon, France", "Auckland, New Zealand")
PROSE = (
    "research systems methods we welcome original work on the design and analysis of reliable models for "
    "learning networks data with theory practice from industry academia community new results in all areas"
)


class Conference:
    def __init__(self, number: int) -> None:
        chance = random.Random(number)
        self.number, self.year, self.town = number, 2027, chance.choice(TOWNS)
        self.acronym = "".join(chance.choices("BCDFGHJKLMNPRSTVWXZ", k=5))
        paper = date(2027, 1, 10) + timedelta(chance.randrange(90))
        start = (paper + timedelta(150)).replace(day=chance.randrange(1, 24))
        self.days = {
            "abstract": paper - timedelta(7),
            "paper": paper,
            "notification": paper + timedelta(50),
            "camera_ready": paper + timedelta(80),
            "start": start,
            "end": start + timedelta(3),
        }
        self.dates_by_script = number % 5 == 4  # from a data file, as a calendar plugin has them

    def rows(self) -> list[tuple[str, str]]:
        labels = ("Abstract submission", "Paper submission", "Notification of acceptance", "Camera-ready")
        return [(label, f"{day:%B %-d, %Y}") for label, day in zip(labels, self.days.values(), strict=False)]

    def dates(self) -> str:
        rows = "".join(f"<tr><td>{label}</td><td>{day}</td></tr>" for label, day in self.rows())
        return f"<h2>Important Dates</h2><table id=dates>{'' if self.dates_by_script else rows}</table>"

    def page(self, path: str) -> str:
        nonce, stamp = secrets.token_hex(5), f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
        fresh = {"nonce": nonce, "serverTime": time.time()}
        return (
            f"{_steady_page(self, path)}<script nonce={secrets.token_urlsafe(16)}>"
            f"var ajax = {json.dumps(fresh)}</script></body></html>"
            f"<!-- Generated {stamp} in {random.random():.3f} seconds -->"
        )


@lru_cache(maxsize=2000)
def _steady_page(site: Conference, path: str) -> str:
    chance, name = random.Random(f"{site.number}{path}"), f"{site.acronym} {site.year}"

    def boxed(inner: str, depth: int) -> str:
        for _ in range(depth):
            inner = f'<div class="theme-{chance.randrange(900)} blocks-{chance.randrange(900)}">{inner}</div>'
        return inner

    def prose(words: int) -> str:
        return " ".join(chance.choices(PROSE.split(), k=words)).capitalize()

    sections = [f"<h2>{prose(3)}</h2><p>{prose(70)}.</p>" for _ in range(7)]
    sections += [f"<img src=/uploads/photo-{n}.png width=200 height=120 alt=''>" for n in range(8)]
    if path in ("call-for-papers/", "important-dates/"):
        sections.insert(1, site.dates())
    if path == "call-for-workshops/":
        sections.insert(1, "<p>Workshop proposals due: December 1, 2026</p>")
    start, end = site.days["start"], site.days["end"]
    # On half of the sites, every page has the event's days in its header.
    when = f"<p>{start:%B %-d}-{end.day}, {end.year}, {site.town}</p>" * (not path or site.number % 2)
    menu = "".join(f"<li class=menu-item><a href='/{link}'>{text}</a></li>" for link, text in MENU.items())
    return (
        f"<!doctype html><html lang=en><head><meta charset=utf-8><title>{MENU[path]} - {name}</title>"
        + "".join(f"<link rel=stylesheet href='/assets/{file}.css?ver=6.{len(file)}'>" for file in STYLES)
        + f"<style>{_style('inline', 12, site.number)}</style>"
        + f"<script async src='http://{THIRD_PARTY}:@PORT/tracker.js'></script></head><body>"
        + f"<header>{boxed(f'<h1>{name}</h1>{when}', 3)}<nav><ul>{menu}</ul></nav></header>"
        + f"<main><h1>{MENU[path]}</h1>{''.join(boxed(section, 6) for section in sections)}</main>"
        + f"<footer>{boxed(f'<ul>{menu}</ul><p>{prose(20)}</p>', 4)}</footer>"
        + "".join(f"<script src='/assets/{file}.js?ver=3.{len(file)}'></script>" for file in SCRIPTS)
    )


@cache
def _rules(name: str, kilobytes: int) -> str:
    chance, rules = random.Random(name), []
    for n in range(kilobytes * 1000 // 135):
        rules.append(
            f".{name}-{n},.{name}-{n}>.item-{chance.randrange(50)}:not(.active) a"
            f"{{margin:{chance.randrange(4)}px auto;color:#{chance.randrange(0x777):03x};"
            f"background:#fefefe;border-radius:3px;transition:color .2s}}"
        )
    return "".join(rules)


def _style(name: str, kilobytes: int, number: int) -> str:
    face = f"@font-face{{font-family:{name};src:url(/assets/{name}.woff2)}}"
    used = {"theme": "body{font-family:theme,sans-serif}nav li{display:inline-block;padding:8px}"}
    used["icons"] = ".menu-item:before{font-family:icons;content:'\\f101'}"
    return f"/* {number} */{face * (name in used)}{used.get(name, '')}{_rules(name, kilobytes)}"


@cache
def _modules(name: str, kilobytes: int) -> str:
    """A bundle of which a page runs one part in twenty."""
    modules = (
        f"function(e,t){{var n=e.querySelectorAll('.{name}-{n}, .menu-item'),r={{id:{n},seen:[]}};"
        f"for(var i=0;i<n.length;i++){{r.seen.push(n[i].className.split(' ').length+t);"
        f"n[i].addEventListener('click',function(o){{o.target.classList.toggle('open-{n}')}})}}return r}}"
        for n in range(kilobytes * 1000 // 245)
    )
    return (
        f"(function(){{var m=[{','.join(modules)}];document.addEventListener('DOMContentLoaded',function(){{"
        "for(var i=0;i<m.length;i+=20)m[i](document,i);"
        f"document.body.classList.add('{name}-ready');document.body.offsetHeight}})}})();"
    )


FILL_DATES = """if (window.dates) fetch('/api/dates.json').then(r => r.json()).then(rows => {
  for (const row of rows) {
    const tr = dates.insertRow();
    for (const text of row) tr.insertCell().append(text);
  }
});"""


@cache
def _photo() -> bytes:
    file = io.BytesIO()
    Image.effect_noise((400, 240), 30).convert("RGB").save(file, "PNG")
    return file.getvalue()


def _file(site: Conference, path: str) -> tuple[str | bytes, str] | None:
    name, _, ending = path.rpartition("/")[2].partition(".")
    if ending == "css" and name in STYLES:
        return _style(name, STYLES[name], site.number), "text/css"
    if ending == "js" and name in SCRIPTS:
        filler = FILL_DATES * (name == "theme" and site.dates_by_script)
        return f"/* {site.number} */{_modules(name, SCRIPTS[name])}{filler}", "text/javascript"
    others = {"png": (_photo(), "image/png"), "woff2": (bytes(40_000), "font/woff2")}
    return (json.dumps(site.rows()), "application/json") if ending == "json" else others.get(ending)


class Server:
    def __init__(self, sites: dict[str, Conference], delay: float) -> None:
        self.sites, self.delay, self.stats = sites, delay, Counter()

    async def answer(self, request: web.BaseRequest) -> web.Response:
        if request.path == "/_stats":
            return web.json_response(self.stats)
        await asyncio.sleep(self.delay)
        response = self._response(request)
        self.stats[f"{response.status} {response.content_type}"] += 1
        return response

    def _response(self, request: web.BaseRequest) -> web.Response:
        site, path = self.sites.get(request.url.host), request.path[1:]
        if site is None:
            tracker = f"{_modules('tracker', 50)}new Image().src='//{request.host}/seen?'+Math.random()"
            return web.Response(text=tracker * (path == "tracker.js"), content_type="text/javascript")
        if path in MENU:
            page = site.page(path).replace("@PORT", str(request.url.port))
            return web.Response(text=page, content_type="text/html")
        if not (found := _file(site, path)):
            return web.Response(status=404)
        body = found[0] if isinstance(found[0], bytes) else found[0].encode()
        headers = {"ETag": f'"{zlib.crc32(body):x}"', "Cache-Control": "max-age=3600"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers=headers, content_type=found[1])


async def serve(options: argparse.Namespace) -> None:
    sites = {f"127.0.{1 + n // 250}.{1 + n % 250}": Conference(n) for n in range(options.sites)}
    runner = web.ServerRunner(web.Server(Server(sites, options.delay).answer, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, THIRD_PARTY, options.port).start()
    port = runner.addresses[0][1]
    for address in sites:
        await web.TCPSite(runner, address, port).start()
    rows = [(site.number, site.acronym, site.year, f"http://{at}:{port}/") for at, site in sites.items()]
    table = io.StringIO()
    csv.writer(table).writerows([("id", "acronym", "year", "url"), *rows])
    options.table.write_text(table.getvalue())
    print(f"{len(sites)} sites", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, required=True, help="write the directory to this file")
    parser.add_argument("--sites", type=int, default=100)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--delay", type=float, default=0.0, help="seconds before each answer")
    asyncio.run(serve(parser.parse_args()))
