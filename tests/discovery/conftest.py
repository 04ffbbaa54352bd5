import pytest


class Web:
    """Invented hosts on one loopback server. No other name is ever looked up."""

    def __init__(self, names, site):
        self._names, self.site, self._log = names, site, names({})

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
        self._names(dict.fromkeys(self.site.pages, "127.0.0.1"))

    def looked_up(self):
        """Since it was last asked."""
        names = set(self._log.read_text().split())
        self._log.write_text("")
        return names


@pytest.fixture
def web(names, serve):
    return Web(names, serve({}))
