"""Scores the site classifier on a corpus's entry pages against other pages.

The other real pages are a folder with one folder to a site. The shipped model was fitted (--fit) on the
corpus's `train` entry pages and half of those, which were Debian's packages of documentation:

    apt-get download apache2-doc asciidoctor-doc coffeescript-doc debian-faq-{ko,ru} debian-history \\
      debian-reference-{de,es,fr,it,ja,pt,zh-cn} git-doc gnuplot-doc graphviz-doc imagemagick-6-doc \\
      libjs-underscore libxml2-doc lua5.1-doc mkdocs-doc ntpsec-doc postfix-doc privoxy \\
      python-{flask,pytest,requests,scrapy}-doc r-doc-html sphinx-doc sqlite3-doc swig-doc w3m
    for package in *.deb; do dpkg -x $package ${package%%_*}; done

The labs, journals and calendars are invented (invented_pages.py), and were written with the features in view.
"""

import argparse
import asyncio
import csv
import json
import math
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import msgspec
from corpus import served
from invented_pages import EDITION, invented_pages
from playwright.async_api import async_playwright
from scrapy.http import Response

from confcrawl import settings
from confcrawl.discovery.classifier import WEIGHTS, conference_likelihood
from confcrawl.discovery.site_features import site_features
from confcrawl.download.browser.chromium import find_browser
from confcrawl.download.browser.layout import read_layout
from confcrawl.download.browser.tab import Tab
from confcrawl.download.document import Document
from confcrawl.learning.fitting import Example, Lesson, Problem, yes_or_no
from confcrawl.model.layout import Layout
from confcrawl.reports.terminal import table

TRAIN, CHECK = HALVES = "train", "check"
ENTRY, PACKAGED = "entry page", "documentation or product"
PAGES_OF_A_SITE, MOST_FORWARDS, LARGEST_PAGE = 6, 3, 300_000
# Hard pages are few. So each weight is held near a start that has only its sign, and they count for more.
START, PULL, INVENTED_COPIES = 1.5, 2.0, 3
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*"


class Case(NamedTuple):
    half: str
    kind: str
    page: Layout

    @property
    def is_edition(self) -> bool:
        return self.kind in (ENTRY, EDITION)


def fetched(url: str) -> Document:
    with build_opener(ProxyHandler({})).open(url, timeout=30) as reply:
        return Document.from_response(Response(reply.url, headers=reply.getheaders(), body=reply.read()))


def packaged_pages(folder: Path) -> Iterator[tuple[str, Document]]:
    """Each site's front page, and a few at random. A site is wholly in one half."""
    for number, site in enumerate(sorted(filter(Path.is_dir, folder.iterdir()))):
        files = sorted(p for p in site.rglob("*.html") if p.is_file() and p.stat().st_size < LARGEST_PAGE)
        random.Random(site.name).shuffle(files)
        fronts = sorted((p for p in files if p.name.startswith("index.")), key=lambda p: len(p.parts))
        for path in list(dict.fromkeys([*fronts[:1], *files]))[:PAGES_OF_A_SITE]:
            yield HALVES[number % 2], Document.from_file(path)


@contextmanager
def entry_urls(corpus: Path) -> Iterator[list[tuple[str, str]]]:
    """Each with its half, for as long as the corpus is served."""
    labels = map(json.loads, (corpus / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    halves = {label["id"]: label["split"] for label in labels}
    with tempfile.TemporaryDirectory() as name, served(corpus, sites := Path(name, "sites.csv"), set(halves)):
        rows = csv.DictReader(sites.read_text(encoding="utf-8").splitlines())
        yield [(halves[row["id"]], row["url"]) for row in rows]


async def render_cases(corpus: Path, others: Path) -> list[Case]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(""), args=[OFFLINE])
        tab = await Tab.open(browser, "benchmark")

        async def render(document: Document) -> Layout:
            async with asyncio.timeout(60):
                await tab.clear()
                await tab.show(document, patience=5)
                return await read_layout(tab, settings.PAGE_MAX_WORDS)

        async def entry_page(url: str) -> Layout:
            page = await render(fetched(url))
            for _ in range(MOST_FORWARDS):
                if urlsplit(page.forwards_to).netloc == urlsplit(url).netloc:
                    page = await render(fetched(page.forwards_to))
            return page

        cases = [Case(half, PACKAGED, await render(document)) for half, document in packaged_pages(others)]
        for kind, number, html in invented_pages():
            cases.append(Case(HALVES[number % 2], kind, await render(Document.inert(html))))
        with entry_urls(corpus) as urls:
            cases += [Case(half, ENTRY, await entry_page(url)) for half, url in urls]
        await browser.close()
    return cases


def print_fitted_weights(cases: Sequence[Case]) -> None:
    """Logistic regression, as a choice between the page's features and none."""
    examples = [
        Example(
            [yes_or_no({"bias": 1.0} | site_features(case.page))],
            case.is_edition,
            1 if case.kind in (ENTRY, PACKAGED) else INVENTED_COPIES,
        )
        for case in cases
    ]
    start = {name: math.copysign(START, weight) for name, weight in WEIGHTS.items()}
    for name, weight in Problem([Lesson("", examples)]).fit(start, lambda _: PULL).items():
        print(f'    "{name}": {weight:.1f},')


def print_scores(half: str, cases: Sequence[Case]) -> None:
    taken: dict[str, list[bool]] = defaultdict(list)
    seconds = []
    for case in cases:
        began = time.process_time()
        taken[case.kind].append(conference_likelihood(case.page) >= 0.5)
        seconds.append(time.process_time() - began)
    right = sum(taken[ENTRY])
    wrong = sum(sum(each) for kind, each in taken.items() if kind not in (ENTRY, EDITION))
    print(f"== {half}: precision {right / max(right + wrong, 1):.3f}, recall {right / len(taken[ENTRY]):.3f}")
    print(table(("kind", "pages", "taken"), ((kind, len(each), sum(each)) for kind, each in taken.items())))
    slow = sorted(seconds)[len(seconds) * 95 // 100]
    print(f"Median {median(seconds) * 1e3:.0f} ms a page, 95% within {slow * 1e3:.0f} ms\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("others", type=Path)
    parser.add_argument("--layouts", type=Path, help="keep the rendered pages in this file, for the next run")
    parser.add_argument("--fit", action="store_true", help="print weights fitted on `train`; score nothing")
    options = parser.parse_args()
    if not any(options.others.glob("*/**/*.html")):
        parser.error(f"{options.others} has no folder with HTML files")
    if options.layouts and options.layouts.exists():
        cases = msgspec.json.decode(options.layouts.read_bytes(), type=list[Case])
    else:
        cases = asyncio.run(render_cases(options.corpus.resolve(), options.others))
        if options.layouts:
            options.layouts.write_bytes(msgspec.json.encode(cases))
    if options.fit:
        print_fitted_weights([case for case in cases if case.half == TRAIN])
    else:
        for half in HALVES:
            print_scores(half, [case for case in cases if case.half == half])


if __name__ == "__main__":
    main()
