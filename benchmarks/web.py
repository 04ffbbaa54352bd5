"""Times the pages and the API of `confcrawl serve` on a large made-up directory.

Each call has words drawn by Zipf's law, so that common ones are in nearly all of them. Each kind of request
is timed twice: on a quiet database, and with a write before every request, as during a crawl.
The first is then mostly answered from the cache. Last, twenty readers ask for filtered lists at once.
"""

import argparse
import asyncio
import itertools
import json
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
READERS = 20
GRADES = ("A*", "A", "B", "C")
REGIONS = ("Europe", "Asia", "Italy", "Canada", "Australia")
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
        place = f"Hall {n % 300}, {draw.choice(PLACES)}"
        connection.execute(
            "UPDATE confcrawl.value SET words = %s WHERE edition_id = %s AND field = 'place'", (place, key)
        )
        for part, fact in (("name", name), ("place", place)):
            descriptions.index(connection, key, part, [PageText("", fact)])
        connection.execute(
            "UPDATE confcrawl.edition SET acronym = %s, aliases = %s, ranks = %s WHERE id = %s",
            (acronym(n // 4), [acronym(n // 4).lower()], json.dumps({"CORE": GRADES[n // 4 % 4]}), key),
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
        "list, by rank and region": lambda: url("/", rank=draw.choice(GRADES), where=draw.choice(REGIONS)),
        "list of ten starred": lambda: (
            "/?" + "&".join(f"series=c{n}-2025" for n in draw.sample(range(editions // 4), 10))
        ),
        "list of all editions": lambda: url("/", show="all"),
        "search: acronym": lambda: url("/", q=name()),
        "search: mistyped acronym": lambda: url("/", q=mistyped()),
        "search: any word": lambda: url("/", q=words(1, len(VOCABULARY))),
        "search: a common word": lambda: url("/", q=words(1, 100)),
        "search: three common words": lambda: url("/", q=words(3, 100)),
        "search: place and word": lambda: url("/", q=f"zurich {words(1, 1000)}"),
        "search: country and word": lambda: url("/", q=f"japan {words(1, 1000)}"),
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
    many_readers(client, requests(editions, random.Random(1))["list, by rank and region"], repeats)
    client.close()  # the server has dropped it as idle by now; the next request opens another
    for path in ("/calendar.ics?upcoming=true", "/calendar.ics"):
        print(f"{path}: {milliseconds(client, path):.0f} ms, and again {milliseconds(client, path):.0f} ms")
    for _ in range(2):
        impatient = HTTPConnection(client.host, client.port)
        impatient.request("GET", "/calendar.ics?remind=1d")
        time.sleep(0.1)
        impatient.close()
    small = milliseconds(client, "/calendar.ics?conference=c1-2027")
    print(f"One edition's calendar, after two abandoned requests for the whole one: {small:.0f} ms")


def many_readers(client: HTTPConnection, path: Callable[[], str], repeats: int) -> None:
    """Each reader asks again as soon as it has its answer."""

    async def read(own: str) -> list[float]:
        reader, writer = await asyncio.open_connection(client.host, client.port)
        times = []
        for _ in range(repeats):
            began = time.perf_counter()
            writer.write(f"GET {own}&page=1 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert b" 200 " in head, head
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            times.append(1000 * (time.perf_counter() - began))
        writer.close()
        return times

    async def read_all(paths: list[str]) -> list[float]:
        return [each for own in await asyncio.gather(*map(read, paths)) for each in own]

    for name, paths in (("one list", [path()] * READERS), ("a list each", [path() for _ in range(READERS)])):
        times = asyncio.run(read_all(paths))
        cuts = statistics.quantiles(times, n=20)
        print(
            f"{READERS} readers, {name}: median {cuts[9]:.0f} ms, 95th {cuts[18]:.0f}, most {max(times):.0f}"
        )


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
