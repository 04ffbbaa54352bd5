"""Runs the real `confcrawl` program."""

import io
import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psycopg

from confcrawl.commands import main
from confcrawl.lexicon.gazetteer import Gazetteer

WITHOUT_A_REACTOR = {
    "import",
    "export",
    "upcoming",
    "notify",
    "search",
    "suggest",
    "sync",
    "merge",
    "split",
    "series",
    "changes",
    "review",
    "set",
    "undo",
    "remove",
    "report",
    "forecast",
    "runs",
    "explain",
    "evaluate",
    "db",
}
CHECKOUT = Path(__file__).parents[2]


@cache
def _warm_cache():
    """What a first crawl leaves in its home, which spares every test's crawl a second."""
    with TemporaryDirectory() as home, patch.dict(os.environ, CONFCRAWL_HOME=home):
        Gazetteer({})
        return {path.name: path.read_bytes() for path in Path(home, "cache").iterdir()}


class Program:
    def __init__(self, folder, database_url):
        self.folder, self.database_url = folder, database_url
        self.home = folder / "home"
        self.home.mkdir()
        (self.home / "cache").mkdir()
        for name, content in _warm_cache().items():
            (self.home / "cache" / name).write_bytes(content)
        (self.home / "settings.toml").write_text("DOWNLOAD_DELAY = 0\n")
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("CONFCRAWL_", "PYTHONDONTWRITE")) and not name.lower().endswith("_proxy")
        } | {
            "CONFCRAWL_HOME": str(self.home),
            "CONFCRAWL_DATABASE_URL": database_url,
            "CONFCRAWL_ALLOW_NETWORKS": "127.0.0.0/8",
            "CONFCRAWL_NOW": "2026-11-01T02:00:00Z",
        }

    def start(self, *arguments, module="confcrawl", **options):
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return subprocess.Popen(command, env=self.env, stdin=subprocess.DEVNULL, text=True, **options)

    def finish(self, process, status=0):
        try:
            out, err = process.communicate(timeout=150)
        finally:
            process.kill()
        assert "Traceback" not in (err or ""), err
        assert process.returncode == status, err
        return subprocess.CompletedProcess(process.args, status, out, err)

    def __call__(self, *arguments, status=0, **options):
        needs_no_reactor = arguments and arguments[0] in WITHOUT_A_REACTOR
        needs_no_reactor = needs_no_reactor and not any(
            str(each).startswith("http") for each in arguments if arguments[0] == "import"
        )
        if needs_no_reactor and not options and self.env.get("CONFCRAWL_DATABASE_URL"):
            return self._call_here(list(map(str, arguments)), status)
        return self.finish(self.start(*arguments, **options), status)

    def _call_here(self, arguments, status):
        """The same entry point, without the seconds that a new interpreter takes to import Scrapy."""
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
        with (
            patch.dict(os.environ, self.env, clear=True),
            chdir(self.folder),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                ended = main(arguments)
            except SystemExit as stop:
                ended = stop.code
        texts = [stream.buffer.getvalue().decode() for stream in (out, err)]
        assert ended == status, texts[1]
        return subprocess.CompletedProcess(arguments, status, *texts)

    def records(self, *arguments, status=0):
        return [
            json.loads(line)
            for line in self(*arguments, "--format", "jsonl", status=status).stdout.splitlines()
        ]

    def crawl(self, *arguments, at=None):
        """Returns Scrapy's counters."""
        self.env["CONFCRAWL_NOW"] = at or self.env["CONFCRAWL_NOW"]
        log = self("crawl", "-L", "INFO", *arguments).stderr
        return Counter({name: int(count) for name, count in re.findall(r"'(\w+/[\w/]+)': (\d+)[,}]", log)})

    def add(self, *rows):
        """Import rows of acronym, year and URL."""
        table = self.folder / "table.csv"
        table.write_text("acronym,year,url\n" + "".join(f"{a},{y},{u}\n" for a, y, u in rows))
        return self("import", table)

    def directory(self):
        return {record["id"]: record for record in self.records("export")}

    def visits(self, run):
        return {visit["id"]: visit for visit in self.records("runs", run)}

    def sql(self, query):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else None


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
