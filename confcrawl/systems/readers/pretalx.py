"""pretalx. Its robots.txt forbids the API, so the call's own page is read."""

import re
from datetime import datetime
from urllib.parse import urljoin, urlsplit
from zoneinfo import ZoneInfo

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.model.zones import is_region
from confcrawl.systems.system import Answer, System, SystemPage, words_of

# The year comes first in English, and the day in the other languages that use digits.
_CLOSING = re.compile(r"(\d{4}|\d\d?)[-./](\d\d?)[-./](\d{4}|\d\d?) (\d\d?):(\d\d) \(([\w/+-]+)\)")


class Pretalx(System):
    name = "pretalx"
    address = r"(?!docs\.)([\w-]+\.)*pretalx\.[\w.-]+/(?!p/)[\w.-]+"
    maker = "pretalx.com"

    def recognises(self, page: SystemPage) -> bool:
        return bool(page.find("//meta[@name='generator'][@content='pretalx']"))

    def public_page(self, url: str, landing: SystemPage | None) -> str | None:
        event = urlsplit(url).path.strip("/").partition("/")[0]
        return urljoin(url, f"/{event}/cfp") if event else None

    def read(self, page: SystemPage) -> Answer | None:
        if not self.recognises(page) or page.find("//input[@type='password']"):
            return None
        title = page.words("//title").removesuffix(":: pretalx").strip()
        is_open = page.find("//a[contains(@href, '/submit/')][not(contains(@class, 'disabled'))]")
        # The organisers' own text comes first, and a call that has not opened shows its opening instead.
        for text in map(words_of, page.find("//p/strong")[-1:]):
            if (match := _CLOSING.search(text)) and (is_open or re.search(r"\bclosed?\b", text)):
                first, month, last, hour, minute = map(int, match.groups()[:5])
                year, day = max(first, last), min(first, last)
                if is_region(zone := match[6]) or zone == "UTC":
                    moment = datetime(year, month, day, hour, minute, tzinfo=ZoneInfo(zone))
                    # The rest of the sentence is a countdown.
                    return Answer(
                        title, [Closing(page.at(moment, zone, text[: match.end()]), (Field.PAPER,))]
                    )
        return Answer(title)
