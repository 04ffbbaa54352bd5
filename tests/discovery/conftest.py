import os

import pytest

from tests.support.program import CHECKOUT


class Web:
    """Invented hosts on one loopback server. No other name is ever looked up."""

    def __init__(self, confcrawl, site):
        self._confcrawl, self.site, self._log = confcrawl, site, confcrawl.folder / "lookups"
        self._log.touch()
        path = [str(CHECKOUT / "tests/support/resolver"), *filter(None, [os.environ.get("PYTHONPATH")])]
        confcrawl.env |= {
            "PYTHONPATH": os.pathsep.join(path),
            "LOOKUP_LOG": str(self._log),
            "INVENTED_HOSTS": "",
        }

    def url(self, address):
        host, _, path = address.partition("/")
        return f"http://{host}:{self.site.server_address[1]}/{path}"

    def put(self, pages):
        """By host and path. The path * answers for any other."""
        for address, content in pages.items():
            host, _, path = address.partition("/")
            self.site.pages.setdefault(host, {"/robots.txt": ""})[None if path == "*" else f"/{path}"] = (
                content
            )
        self._confcrawl.env["INVENTED_HOSTS"] = " ".join(self.site.pages)

    def looked_up(self):
        """Since it was last asked."""
        names = set(self._log.read_text().split())
        self._log.write_text("")
        return names


@pytest.fixture
def web(confcrawl, serve):
    return Web(confcrawl, serve({}))
