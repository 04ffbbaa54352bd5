"""Sessionize. Its page has the closing instant, for a script that shows it in the visitor's zone."""

import re
from datetime import datetime

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.model.zones import offset_name
from confcrawl.systems.system import Answer, System, SystemPage


class Sessionize(System):
    name = "Sessionize"
    address = r"(www\.)?sessionize\.com/(?!api/|app/|playbook|image/)[\w-]+/?$"

    def read(self, page: SystemPage) -> Answer | None:
        if not (stamps := page.find("//*[contains(@class, 'js-closedate')]/@data-date")):
            return None
        moment = datetime.fromisoformat(stamps[0].removesuffix("Z") + "Z")
        offset = re.search(r"\(UTC([+-])(\d\d):(\d\d)\)", page.text)
        zone = offset_name(int(f"{offset[1]}1") * (60 * int(offset[2]) + int(offset[3]))) if offset else "UTC"
        value = page.at(moment, zone, f"The call closes at {moment:%Y-%m-%d %H:%M} UTC")
        return Answer(page.words("//title").rpartition(":")[0], [Closing(value, (Field.PAPER,))])
