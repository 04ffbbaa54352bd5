"""EasyChair. Its deadlines are behind a login, but many conferences also publish a call there."""

from urllib.parse import parse_qs, quote, urljoin, urlsplit

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.systems.system import Answer, System, SystemPage, words_of

_STEPS = {"abstract registration deadline": Field.ABSTRACT, "submission deadline": Field.PAPER}


class EasyChair(System):
    name = "EasyChair"
    address = r"(www\.)?easychair\.org/(cfp/[\w-]|conferences|my/conference)"

    def public_page(self, url: str, landing: SystemPage | None) -> str | None:
        if "/cfp/" in url:
            return url
        names = parse_qs(urlsplit(url).query).get("conf")
        return urljoin(url, f"/cfp/{quote(names[0])}") if names else None

    def read(self, page: SystemPage) -> Answer | None:
        closings = []
        for row in page.find("//tr[count(td) = 2]"):
            label, day = map(words_of, row.findall("td"))
            if (step := _STEPS.get(label.lower())) and (value := page.on(day, f"{label}: {day}")):
                closings.append(Closing(value, (step,)))
        # The title is the acronym, a colon and the full name.
        title = (page.words("//*[@id='cfptitle'] | //h1") or page.words("//title")).partition(":")[0]
        return Answer(title, closings) if closings else None
