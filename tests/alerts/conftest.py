import json

import pytest

from tests.support.web import Reply

SECRET = "s3cr3t-t0ken"


class Hook:
    """A webhook on loopback. `reply` says how it answers."""

    def __init__(self, site):
        self._site, self._seen = site, 0
        self.url = f"{site.url.replace('http', 'json')}/{SECRET}?rto=1"
        self.reply()

    def reply(self, **how):
        self._site.pages[None] = Reply(**how)

    def taken(self):
        """The messages that it has accepted since this was last called."""
        hits, self._seen = self._site.hits[self._seen :], len(self._site.hits)
        return [json.loads(hit.body) for hit in hits if hit.status == 200]

    def text(self):
        (message,) = self.taken()
        return f"{message['title']}\n{message['message']}"


@pytest.fixture
def new_hook(serve):
    return lambda: Hook(serve({}))


@pytest.fixture
def hook(new_hook, confcrawl):
    """The only target, with no options."""
    created = new_hook()
    confcrawl.env["CONFCRAWL_NOTIFY"] = created.url
    return created


@pytest.fixture
def configure(confcrawl):
    def set_targets(*targets):
        confcrawl.env["CONFCRAWL_NOTIFY"] = json.dumps(dict(targets))

    return set_targets


@pytest.fixture
def listed(confcrawl):
    """Two open calls and a closed one. It is 1 November 2026."""
    (confcrawl.folder / "table.csv").write_text(
        "acronym,year,url,paper,start,place,tags,core,rebuttal\n"
        "ABC,2027,https://abc.test/,2026-12-04 23:59 AoE,2027-06-23,Naples,lab,A*,2027-01-20\n"
        "XYZ,2027,https://xyz.test/,2027-02-01,,Kyoto,,B,\n"
        "OLD,2026,https://old.test/,2026-02-01,,Oslo,lab,,\n"
    )
    confcrawl("import", "table.csv")
