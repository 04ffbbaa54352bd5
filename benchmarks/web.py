"""Times the pages and the API of `confcrawl serve` on a large made-up directory, one request at a time.

Each call has words drawn by Zipf's law, so that common ones are in nearly all of them. Each kind of request
is timed twice: on a quiet database, and with a write before every request, as during a crawl.
"""

import argparse
import itertools
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from exports import FILL

from confcrawl.model.description import Description, PageText
from confcrawl.store.db.database import Database
from confcrawl.store.db.queries import Connection
from confcrawl.store.writing import descriptions
from confcrawl.topics.catalogue import catalogue

NOW = "2027-01-01T02:00:00Z"  # so that half of the editions have an open deadline
WORDS_IN_A_CALL = 2000
TOPICS = [topic for topic in catalogue().topics if topic.field == "Computer Science"]
OF_TOPICS = sorted({word for topic in TOPICS for word in re.findall("[a-z]{4,}", topic.name.lower())})
VOCABULARY = [*OF_TOPICS, *(term for term in catalogue().numbers if term.isalpha())]
ZIPF = list(itertools.accumulate(1 / (rank + 10) for rank in range(len(VOCABULARY))))
PLACES = ("Naples, Italy", "Zürich, Switzerland", "Kyoto, Japan", "Montréal, Canada", "Sydney, Australia")


def acronym(series: int) -> str:
    draw = random.Random(series)
    return "".join(draw.choices("ABCDEGILMNOPRSTUV", k=draw.randint(4, 7)))


def fill(connection: Connection, editions: int) -> None:
    connection.execute(FILL.format(editions=editions, now=NOW).encode())
    for n in range(editions):
        draw, key = random.Random(n), f"c{n // 4}-{2025 + n % 4}"
        name = f"International Conference on {' and '.join(draw.sample(OF_TOPICS, 2))}"
        words = draw.choices(VOCABULARY, cum_weights=ZIPF, k=WORDS_IN_A_CALL)
        text = "\n".join(" ".join(words[at : at + 12]) for at in range(0, len(words), 12))
        phrases = tuple(" ".join(draw.sample(OF_TOPICS, 2)) for _ in range(10))
        call = (PageText(f"https://c{n}.example.org/", text),)
        descriptions.save(connection, key, Description(tuple(draw.sample(TOPICS, 3)), phrases, call))
        for part, fact in (("name", name), ("place", draw.choice(PLACES))):
            descriptions.index(connection, key, part, [PageText("", fact)])
        connection.execute(
            "UPDATE confcrawl.edition SET acronym = %s, aliases = %s WHERE id = %s",
            (acronym(n // 4), [acronym(n // 4).lower()], key),
        )


def requests(editions: int, draw: random.Random) -> dict[str, Callable[[], str]]:
    def name() -> str:
        return acronym(draw.randrange(editions // 4)).lower()

    def mistyped() -> str:
        return re.sub("^(.)(.)(.)", r"\1\3\2", name()) + "x" * draw.randint(0, 1)

    def words(number: int, among: int) -> str:
        return " ".join(draw.sample(VOCABULARY[:among], number))

    def url(path: str, **parameters: object) -> str:
        return f"{path}?{urlencode(parameters)}"

    return {
        "list": lambda: "/",
        "list, a later page": lambda: url("/", page=draw.randint(2, editions // 100)),
        "list, by tag and topic": lambda: url("/", tag="AI", topic=draw.choice(TOPICS).subfield),
        "list of all editions": lambda: url("/", show="all"),
        "search: acronym": lambda: url("/", q=name()),
        "search: mistyped acronym": lambda: url("/", q=mistyped()),
        "search: any word": lambda: url("/", q=words(1, len(VOCABULARY))),
        "search: a common word": lambda: url("/", q=words(1, 100)),
        "search: three common words": lambda: url("/", q=words(3, 100)),
        "search: place and word": lambda: url("/", q=f"zurich {words(1, 1000)}"),
        "an edition's page": lambda: f"/editions/c{draw.randrange(editions // 4)}-2027",
        "/api/editions": lambda: "/api/editions",
        "/api/editions?q=": lambda: url("/api/editions", q=words(2, 1000)),
        "/api/changes": lambda: "/api/changes",
    }


def milliseconds(client: HTTPConnection, path: str) -> float:
    began = time.perf_counter()
    client.request("GET", path)
    response = client.getresponse()
    response.read()
    assert response.status == 200, (path, response.status)
    return 1000 * (time.perf_counter() - began)


def measure(database: Database, client: HTTPConnection, editions: int, repeats: int) -> None:
    def after_a_write(path: str) -> float:
        database.run(lambda connection: connection.execute("UPDATE confcrawl.run SET note = '' WHERE id = 1"))
        return milliseconds(client, path)

    print(f"{'ms':<28}{'median':>8}{'95th':>6}{'with writes':>14}{'95th':>6}")
    for name, path in requests(editions, random.Random(0)).items():
        milliseconds(client, path())
        quiet = [milliseconds(client, path()) for _ in range(repeats)]
        busy = [after_a_write(path()) for _ in range(repeats)]
        cuts = [statistics.quantiles(times, n=20) for times in (quiet, busy)]
        print(
            f"{name:<28}{cuts[0][9]:>8.0f}{cuts[0][18]:>6.0f}{cuts[1][9]:>14.0f}{cuts[1][18]:>6.0f}",
            flush=True,
        )
    for path in ("/calendar.ics?upcoming=true", "/calendar.ics"):
        print(f"{path}: {milliseconds(client, path):.0f} ms, and again {milliseconds(client, path):.0f} ms")
    for _ in range(2):
        impatient = HTTPConnection(client.host, client.port)
        impatient.request("GET", "/calendar.ics?remind=1d")
        time.sleep(0.1)
        impatient.close()
    small = milliseconds(client, "/calendar.ics?conference=c1-2027")
    print(f"One edition's calendar, after two abandoned requests for the whole one: {small:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=100)
    parser.add_argument("--home", type=Path, help="keep the made-up directory there, and use it again")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Database("", home := options.home or Path(scratch)) as database,
    ):
        with database.transaction() as connection:
            if not connection.execute("SELECT 1 FROM confcrawl.edition LIMIT 1").fetchone():
                fill(connection, options.editions)
                connection.execute("ANALYZE")
        environment = {name: value for name, value in os.environ.items() if not name.startswith("CONFCRAWL_")}
        environment |= {"CONFCRAWL_HOME": str(home), "CONFCRAWL_NOW": NOW}
        command = [sys.executable, "-m", "confcrawl", "serve", "--port", "0"]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
            try:
                client = HTTPConnection(server.stderr.readline().split("/")[2])
                measure(database, client, options.editions, options.repeats)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
