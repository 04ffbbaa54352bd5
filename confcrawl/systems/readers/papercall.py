"""PaperCall, which prints the closing time in UTC."""

import re
from datetime import UTC, datetime, time

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.systems.system import Answer, System, SystemPage

_CLOSING = re.compile(r"CFP close[sd] at:? (\w+ \d\d?, \d{4}) (\d\d:\d\d) UTC")


class PaperCall(System):
    name = "PaperCall"
    address = r"(www\.)?papercall\.io/(?!speakers|events$)[\w-]+"

    def read(self, page: SystemPage) -> Answer | None:
        if not ((match := _CLOSING.search(page.words("//body"))) and (day := page.on(match[1], match[0]))):
            return None
        value = page.at(datetime.combine(day.day, time.fromisoformat(match[2]), UTC), "UTC", match[0])
        return Answer(page.words("//title").removeprefix("PaperCall.io - "), [Closing(value, (Field.PAPER,))])
