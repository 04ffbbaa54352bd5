"""What programs may rely on, one fact to a line of surface.txt. A line may be added, and never taken away."""

import argparse
import inspect
import re
from importlib import import_module
from pathlib import Path

from fastapi import FastAPI
from scrapy.spiderloader import SpiderLoader

from confcrawl import api
from confcrawl.commands import COMMANDS
from confcrawl.configuration import _FROM_ENVIRONMENT as FROM_ENVIRONMENT
from confcrawl.configuration import default_settings
from confcrawl.formats.records.changes import CHANGE_COLUMNS, HOLD_COLUMNS
from confcrawl.formats.records.exporters import EDITION_COLUMNS
from confcrawl.model.edition import Outcome
from confcrawl.store.crawls.runs import RunStatus
from confcrawl.store.policy.comparison import ChangeKind
from confcrawl.web.api import feeds
from confcrawl.web.api import routes as web_api
from confcrawl.web.pages import routes as pages
from tests.release.dumps import FOLDER
from tests.support.program import CHECKOUT

RECORDED = Path(__file__).with_name("surface.txt")
COMMON = ("help", "set", "loglevel", "logfile")
RECORDS = {
    "edition": "export",
    "change": "changes --all --since 2020-01-01",
    "held": "review --past",
    "run": "runs",
    "visit": "runs 2",
    "series": "series",
    "candidate": "explain abc-2027",
    "status": "db status",
}


def commands():
    for name in COMMANDS:
        parser = argparse.ArgumentParser()
        module = import_module(f"confcrawl.commands.{'import_' if name == 'import' else name}")
        module.Command(name, "").add_options(parser)
        positions = [action for action in parser._actions if not action.option_strings]
        for action in parser._actions:
            if action.dest in COMMON and name != "export":  # they come from BaseCommand, so once will do
                continue
            for word in action.option_strings or [f"#{positions.index(action) + 1}"]:
                yield f"command {name} {word}" + " VALUE" * (action.nargs != 0)
                yield from (f"command {name} {word} {choice}" for choice in action.choices or ())


def settings():
    """Those that docs/reference/settings.md lists, if the code has them."""
    names = re.findall(
        r"`([A-Z_]+)`",
        "".join(re.findall(r"^\|[^|]*", (CHECKOUT / "docs/reference/settings.md").read_text(), re.M)),
    )
    source = "".join(path.read_text() for path in (CHECKOUT / "confcrawl").rglob("*.py"))
    defaults = default_settings()
    yield from (f"setting {name}" for name in names if name in defaults)
    for name in names:
        if name.startswith("CONFCRAWL_") and (
            f'"{name}"' in source or name.removeprefix("CONFCRAWL_") in FROM_ENVIRONMENT
        ):
            yield f"variable {name}"
    yield from (f"spider {name}" for name in ("refresh", "discover") if name in SpiderLoader(defaults).list())


def routes():
    app = FastAPI()
    for module in (pages, web_api, feeds):
        app.include_router(module.router)
    for path, methods in app.openapi()["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {re.sub('{.*}', 'ID', path)}"
            yield route
            asked = (each["name"] for each in operation.get("parameters", ()) if each["in"] == "query")
            yield from (f"{route} ?{name}" for name in asked)


def python():
    for name in api.__all__:
        thing = getattr(api, name)
        if isinstance(thing, type):
            yield from (f"python {name} is a {parent.__name__}" for parent in thing.__mro__[1:-2])
            continue
        for each in inspect.signature(thing).parameters.values():
            default = "" if each.default is each.empty else f" = {each.default!r}"
            yield f"python {name}: {each.name}, {each.kind.description}{default}"


def keys(value, path):
    """Those of `features` and the like are data, and no part of the format."""
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict) and not path.endswith((".features", ".answers", ".outcomes")):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from keys(inner, f"{path}.{'*' if path.endswith('.evidence') else key}")


def records(confcrawl):
    for kind, command in RECORDS.items():
        found = confcrawl.records(*command.split())
        yield from keys(found, f"record {kind}")
    (match,) = confcrawl.records("search", "parsing")
    yield from (f"record match.{key}" for key in match.keys() - confcrawl.directory()[match["id"]].keys())
    for kind, columns in (("edition", EDITION_COLUMNS), ("change", CHANGE_COLUMNS), ("held", HOLD_COLUMNS)):
        yield from (f"column {kind} {n:02} {name}" for n, name in enumerate(columns, 1))
    for kind, words in (("kind", ChangeKind), ("outcome", Outcome), ("status", RunStatus)):
        yield from (f"word {kind} {word}" for word in words if word is not ChangeKind.CONFIRMED)
    confcrawl.env["CONFCRAWL_NOW"] = "2027-08-01T00:00:00Z"
    yield from keys(confcrawl.records("forecast"), "record forecast")


def test_the_public_surface_never_shrinks_and_grows_only_on_purpose(restore, tmp_path):
    present = {*commands(), *settings(), *routes(), *python(), *records(restore(FOLDER / "1.dump"))}
    promised = set(RECORDED.read_text().splitlines())
    assert not promised - present, "Released programs may rely on these, so they must come back."
    (whole := tmp_path / RECORDED.name).write_text("".join(f"{line}\n" for line in sorted(present)))
    assert not present - promised, f"If these are to be kept for good, copy {whole} to {RECORDED}."
