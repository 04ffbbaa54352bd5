"""OpenReview. Its pages are filled by a script, so the venue's submission invitation is read from its API."""

import json
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlencode, urlsplit

from confcrawl.model.schedule import Field
from confcrawl.model.systems import Closing
from confcrawl.systems.system import Answer, System, SystemPage


class OpenReview(System):
    name = "OpenReview"
    address = r"(www\.)?openreview\.net/group"

    def public_page(self, url: str, landing: SystemPage | None) -> str | None:
        parts = urlsplit(url)
        if not (venues := parse_qs(parts.query).get("id")):
            return None
        query = urlencode({"id": f"{venues[0].strip('/')}/-/Submission", "expired": "true"}, safe="/")
        return f"{parts.scheme}://api2.{parts.netloc.removeprefix('www.')}/invitations?{query}"

    def read(self, page: SystemPage) -> Answer | None:
        (invitation,) = json.loads(page.text)["invitations"]
        # Such as "aclweb.org/ACL/2027/Conference" or "ICLR.cc/2027/Conference".
        owner, *rest = invitation["id"].partition("/-/")[0].split("/")
        title = " ".join([owner.partition(".")[0]] * (not rest or rest[0].isdecimal()) + rest)
        if not (due := invitation.get("duedate")):  # `expdate` is a later cut-off, and is not announced
            return Answer(title)
        moment = datetime.fromtimestamp(due / 1000, UTC)
        value = page.at(moment, "UTC", f"{invitation['id']} is due {moment:%Y-%m-%d %H:%M} UTC")
        # A form that can be sent without a PDF may be due with the abstract.
        pdf = invitation.get("edit", {}).get("note", {}).get("content", {}).get("pdf", {})
        needs_pdf = bool(pdf) and not pdf.get("value", {}).get("param", {}).get("optional")
        steps = (Field.PAPER, Field.ABSTRACT) if needs_pdf else (Field.ABSTRACT, Field.PAPER)
        return Answer(title, [Closing(value, steps, only_confirms=not needs_pdf)])
