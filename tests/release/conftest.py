import pytest

from tests.release.dumps import NOW


@pytest.fixture
def restore(confcrawl):
    def load(dump):
        confcrawl.env["CONFCRAWL_NOW"] = NOW
        confcrawl("db", "restore", dump)
        return confcrawl

    return load
