import itertools
import json
import os
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings
from psycopg.conninfo import make_conninfo

from confcrawl.store.db.cluster import PrivateCluster
from confcrawl.store.db.database import Database
from tests.support.directories import Kept
from tests.support.nights import Nights
from tests.support.program import CHECKOUT, Program
from tests.support.reader import Reader
from tests.support.web import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Word lists that the person running the tests has added must not count.
os.environ["CONFCRAWL_HOME"] = str(Path(__file__).parent / "no-home")

_numbers = itertools.count()


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    cluster = PrivateCluster(tmp_path_factory.mktemp("postgres"))
    yield cluster.acquire()
    cluster.release()


@pytest.fixture(scope="session")
def new_database(postgres):
    def create():
        name = f"test_{next(_numbers)}"
        with psycopg.connect(postgres, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return make_conninfo(postgres, dbname=name)

    return create


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
def database(database_url, tmp_path):
    with Database(database_url, tmp_path) as opened:
        yield opened


@pytest.fixture
def confcrawl(tmp_path, database_url):
    return Program(tmp_path, database_url)


@pytest.fixture
def names(confcrawl):
    """Gives the program a name service with these answers alone. Returns the file that lists its look-ups."""

    def invent(answers):
        log = confcrawl.folder / "lookups.log"
        log.touch()
        path = [str(CHECKOUT / "tests/support/resolver"), *filter(None, [os.environ.get("PYTHONPATH")])]
        confcrawl.env |= {
            "PYTHONPATH": os.pathsep.join(path),
            "LOOKUP_LOG": str(log),
            "INVENTED_HOSTS": json.dumps(answers),
        }
        return log

    return invent


@pytest.fixture
def serve():
    sites = []

    def start(pages, **options):
        sites.append(Site(pages, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()


@pytest.fixture(scope="session")
def read():
    reader = Reader()
    yield reader
    reader.close()


@pytest.fixture
def keep(confcrawl):
    return lambda text, name="data.yml": Kept(confcrawl, text, name)


@pytest.fixture
def imported_nights(database, read):
    """Call it after the import, and then what it returns for each night."""
    return lambda: Nights(database, read, is_imported=True)
