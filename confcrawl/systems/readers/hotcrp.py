"""HotCRP. Its page /deadlines has every round, whereas /api/status has only the unnamed one."""

import re
from datetime import UTC, datetime
from urllib.parse import urljoin

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.systems.system import Answer, System, SystemPage, words_of

_DEADLINE = re.compile(r"(.*?)\b(registration|submission) deadline", re.IGNORECASE)


class HotCRP(System):
    name = "HotCRP"
    address = r"(?!www\.|help\.)[\w-]+\.hotcrp\.com/"
    maker = "hotcrp.com"

    def recognises(self, page: SystemPage) -> bool:
        return bool(page.find("//*[@id='h-site' or @id='header-site']")) and "hotcrp" in page.text

    def public_page(self, url: str, landing: SystemPage | None) -> str | None:
        homes = landing.find("//*[@id='h-site' or @id='header-site']//a/@href") if landing else ["/"]
        return urljoin(urljoin(url, homes[0] if homes else ""), "deadlines")

    def read(self, page: SystemPage) -> Answer | None:
        closings = []
        for term in page.find("//dt[.//@data-ts]"):
            text, stamp = words_of(term), term.xpath(".//@data-ts")[0]
            if match := _DEADLINE.match(text):
                printed = words_of(term.xpath(".//*[@data-ts]")[0])
                value = page.at(datetime.fromtimestamp(int(stamp), UTC), printed.rpartition(" ")[2], text)
                step = Field.ABSTRACT if match[2].lower() == "registration" else Field.PAPER
                closings.append(Closing(value, (step,), match[1].strip()))
        heading, _, title = page.words("//title").partition(" - ")
        return Answer(title, closings) if heading == "Deadlines" else None
