"""The templates, in which everything is escaped and only http(s) addresses become links."""

from datetime import datetime
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from confcrawl.clock import iso_instant
from confcrawl.formats.quotations import pieces
from confcrawl.model.ranks import rank_names, ranks_in_tags
from confcrawl.model.schedule import open_day
from confcrawl.net.urls import as_uri, is_web_address
from confcrawl.reports import wording
from confcrawl.text import count
from confcrawl.web.pages.filters import ReaderFilters
from confcrawl.web.pages.links import Links

# The part of the policy that a <meta> tag can carry. The server adds frame-ancestors.
CONTENT_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'"
)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("confcrawl.web"), PackageLoader("confcrawl.reports")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.tests["web_address"] = lambda url: bool(url) and is_web_address(url)
    environment.tests["rank"] = lambda tag: bool(ranks_in_tags([tag]))
    environment.filters |= {"uri": as_uri, "instant": iso_instant, "counted": count}
    environment.globals |= {
        "say": wording,
        "pieces": pieces,
        "rank_names": rank_names,
        "open_day": open_day,
        "Choice": ReaderFilters,
        "content_policy": CONTENT_POLICY,
    }
    return environment


def render(template: str, title: str, links: Links, now: datetime, **shown: Any) -> str:
    """`title` is the directory's title, not the page's."""
    public = {"form_token": None, "notes": ()}
    return _environment().get_template(template).render(public | shown, title=title, links=links, now=now)
