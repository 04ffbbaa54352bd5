"""A page's likeliest banners, fetched and read. What an image says is kept, so that none is read twice."""

import asyncio
import hashlib
import logging
import re
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from scrapy.crawler import Crawler

from confcrawl.code_digest import AFTER_RENDERING, code_digest
from confcrawl.documents.jobs import Answer, ReadFailure, ReadJob
from confcrawl.download.allowance import Allowance
from confcrawl.download.browser.layout import LayoutMiddleware, screenshot_request
from confcrawl.download.document import FILE_ORIGIN, Document
from confcrawl.download.failures import PageError
from confcrawl.download.http.fetching import fetch
from confcrawl.files import home, replacing
from confcrawl.model.edition import Outcome
from confcrawl.model.layout import Layout, LinkKind, Medium, Picture
from confcrawl.model.version import Version
from confcrawl.net.urls import is_web_address, page_key

logger = logging.getLogger(__name__)

_KEPT_UNUSED_SECONDS = 90 * 24 * 3600
_MOST_TRIED = 3
_NAMED_A_BANNER = re.compile("banner|head|hero|title|top|cover|logo|poster", re.IGNORECASE)
_UNKNOWN_AREA = 60_000  # square pixels
_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg")
_SVG_PAGE = "<style>body { margin: 0 } body > svg { width: 1280px; height: auto; max-height: 900px }</style>"


def likely_banners(pages: Sequence[Layout]) -> list[tuple[Layout, Picture]]:
    """On the entry page and in its frames: large, high up, and called so."""
    frames = {page_key(link.url) for link in pages[0].links if link.kind is LinkKind.FRAME}
    shown = [page for page in pages if page is pages[0] or page_key(page.url) in frames]
    found = {p.url: (page, p) for page in shown for p in page.pictures if is_web_address(p.url)}

    def promise(picture: Picture) -> float:
        box = picture.box
        area = (box.right - box.left) * min(max(box.bottom - box.top, 60), 500) or _UNKNOWN_AREA
        is_named = bool(_NAMED_A_BANNER.search(urlsplit(picture.url).path))
        return area * (1 + 2 * is_named) / (1 + max(box.top, 0) / 200)

    return sorted(found.values(), key=lambda entry: -promise(entry[1]))[:_MOST_TRIED]


class BannerReader:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._folder = home() / "banners"
        self._reading: dict[str, asyncio.Task[Answer]] = {}

    @cached_property
    def tesseract(self) -> str | None:
        """Asked for only when a banner is wanted, so the warning comes then, and once."""
        if not (name := self._crawler.settings["TESSERACT_PATH"]):
            return None
        if not (path := shutil.which(str(Path(name).expanduser()))):
            logger.warning(
                "Tesseract is not installed, so days that stand only in a banner are not read. "
                'Install tesseract-ocr, or set TESSERACT_PATH = "" to do without.'
            )
        return path

    async def read(self, page: Layout, body: bytes, languages: Sequence[str]) -> Layout:
        key = hashlib.sha256(
            code_digest(without=AFTER_RENDERING) + " ".join(languages).encode() + body
        ).hexdigest()
        if key not in self._reading:
            self._reading[key] = asyncio.create_task(self._recall_or_read(key, body, tuple(languages)))
            self._reading[key].add_done_callback(lambda _: self._reading.pop(key))
        answer = await self._reading[key]
        if isinstance(answer, ReadFailure):
            raise PageError(Outcome.UNREADABLE, answer.reason, is_final=answer.is_final)
        assert answer.layout
        return msgspec.structs.replace(answer.layout, url=_banner_url(page))

    async def fetch(
        self, page: Layout, url: str, allowance: Allowance, note: Callable[[Version], None]
    ) -> bytes:
        if not is_web_address(page.url):  # a file, whose pictures lie beside it or are not fetched
            saved = Document(FILE_ORIGIN, b"", (), Path(page.url).parent.resolve())
            if part := saved.part(url, _ENDINGS):
                return part.body
            raise PageError(Outcome.UNREACHABLE, "it was not saved with the page", gone=True)
        fetched = await fetch(self._crawler, url, allowance, accept="image/*")
        note(fetched.version)
        if fetched.error:
            raise fetched.error
        assert fetched.response
        return fetched.response.body

    async def _recall_or_read(self, key: str, body: bytes, languages: tuple[str, ...]) -> Answer:
        path = self._folder / f"{key}.json"
        with suppress(OSError, msgspec.DecodeError):
            known: Answer = msgspec.json.decode(path.read_bytes(), type=Answer)
            path.touch()
            return known
        if body.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<") and b"<svg" in body[:5000]:
            markup = body[body.index(b"<svg") :].decode(errors="replace")
            request = screenshot_request(Document.inert(_SVG_PAGE + markup))
            await self._crawler.engine.download_async(request)
            body = request.meta["playwright_page_methods"][0].result
        self._crawler.stats.inc_value("layout/banners")
        job = ReadJob(Medium.BANNER, body, tesseract=self.tesseract or "", languages=languages)
        answer = await LayoutMiddleware.of(self._crawler).workers.ask(job)
        if not isinstance(answer, ReadFailure) or answer.is_final:
            with suppress(OSError):  # then it is only read again
                self._folder.mkdir(parents=True, exist_ok=True)
                with replacing(path) as file:
                    file.write(msgspec.json.encode(answer))
                self._prune()
        return answer

    def _prune(self) -> None:
        for path in self._folder.glob("*.json"):
            if time.time() - path.stat().st_mtime > _KEPT_UNUSED_SECONDS:
                path.unlink()


def _banner_url(page: Layout) -> str:
    """Its page's, since that is where a person would check it."""
    return f"{page.url.partition('#')[0]}#banner"
