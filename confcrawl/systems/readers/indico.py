"""Indico. Its robots.txt forbids /export/ and its call for papers needs a login, so /abstracts/ is read."""

import re
from datetime import datetime

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.systems.system import Answer, System, SystemPage, words_of


class Indico(System):
    name = "Indico"
    address = r"indico[\w.-]*/event/\d+"
    maker = "getindico.io"

    def recognises(self, page: SystemPage) -> bool:
        return bool(page.find("//a[contains(@href, '//getindico.io')]"))

    def public_page(self, url: str, landing: SystemPage | None) -> str | None:
        event = re.match(r".*?/event/\d+", url)
        return event and f"{event[0]}/abstracts/"

    def read(self, page: SystemPage) -> Answer | None:
        if not page.find("//*[@class='call-for-abstracts']"):
            return None
        title = "".join(page.find("//meta[@property='og:title']/@content")[:1])
        times = page.find("//*[@class='call-for-abstracts']/section[1]//time[@datetime]")
        if len(times) != 2:  # the first is the call's opening
            return Answer(title)
        zone = page.words("//*[@id='tz-selector-link']")
        quote = f"Call for abstracts, submission deadline: {words_of(times[1])} {zone}"
        value = page.at(datetime.fromisoformat(times[1].get("datetime")), zone, quote.strip())
        # An event that takes no papers selects on abstracts, so that is its paper deadline.
        return Answer(title, [Closing(value, (Field.PAPER, Field.ABSTRACT))])
