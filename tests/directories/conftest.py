import difflib

import pytest

from tests.support.nights import Nights


class Kept:
    """A directory's file, imported."""

    def __init__(self, confcrawl, text, name):
        self._confcrawl, self.path = confcrawl, confcrawl.folder / name
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(text if isinstance(text, bytes) else text.encode())
        self.said = self.again()

    def again(self):
        return self._confcrawl("import", self.path).stderr

    def edit(self, old, new):
        assert old in self.path.read_text()
        self.path.write_text(self.path.read_text().replace(old, new))

    def sync(self, *options):
        """The lines that it changed."""
        before = self.path.read_text().splitlines()
        self.result = self._confcrawl("sync", self.path, *options)
        return [line for line in difflib.ndiff(before, self.path.read_text().splitlines()) if line[0] in "+-"]


@pytest.fixture
def keep(confcrawl):
    return lambda text, name="data.yml": Kept(confcrawl, text, name)


@pytest.fixture
def nights(database, read):
    """Call it after the import, and then what it returns for each night."""
    return lambda: Nights(database, read, is_imported=True)
