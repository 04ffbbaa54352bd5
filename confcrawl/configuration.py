"""The user's settings: a TOML file, then the environment, then `-s NAME=VALUE`; the last wins."""

import difflib
import math
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings, Settings
from scrapy.utils.python import global_object_name
from w3lib.url import safe_url_string

from confcrawl import __version__, clock
from confcrawl import settings as defaults
from confcrawl.data_files import read_toml
from confcrawl.errors import InputError
from confcrawl.files import home
from confcrawl.net.networks import AddressPolicy
from confcrawl.net.urls import as_uri, web_address

_FILE_PRIORITY = SETTINGS_PRIORITIES["project"] + 1
_ENVIRONMENT_PRIORITY = _FILE_PRIORITY + 1
_FROM_ENVIRONMENT = (
    "DATABASE_URL",
    "ALLOW_NETWORKS",
    "PROXY_URL",
    "CONTACT",
    "BROWSER_PATH",
    "WEB_URL",
    "WEB_TOKEN",
    "NOTIFY",
)
_TEXTS = (
    "DATABASE_URL",
    "POSTGRES_BIN",
    "PROXY_URL",
    "CONTACT",
    "BROWSER_PATH",
    "TESSERACT_PATH",
    "WEIGHTS",
    "DIRECTORY_TABLE",
    "WEB_TITLE",
    "WEB_URL",
    "WEB_TOKEN",
)
_NUMBERS: dict[str, tuple[type[float], float, float]] = {
    "BROWSER_TABS": (int, 1, math.inf),
    "CONCURRENT_SITES": (int, 1, math.inf),
    "CRAWL_DELAY_MAX": (float, 0, math.inf),
    "DISCOVER_MAX_PAGES": (int, 1, math.inf),
    "DOCUMENT_MAX_MEMORY": (int, 200 * 1024 * 1024, 2**50),
    "DOCUMENT_MAX_PAGES": (int, 1, 10**9),
    "SITE_MAX_DOCUMENTS": (int, 0, math.inf),
    "DOWNLOAD_DELAY": (float, 0, math.inf),
    "DOWNLOAD_MAXSIZE": (int, 0, math.inf),
    "DOWNLOAD_TIMEOUT": (float, 0.1, math.inf),
    "MIN_CONFIDENCE": (float, 0, 1),
    "PAGE_MAX_WORDS": (int, 1, math.inf),
    "PAGE_TIMEOUT": (float, 1, math.inf),
    "RETRY_AFTER_MAX": (float, 0, math.inf),
    "REWRITE_ALWAYS_ALLOWED": (int, 0, math.inf),
    "REWRITE_MAX_SHARE": (float, 0, 1),
    "SITE_MAX_BYTES": (int, 1, math.inf),
    "SITE_MAX_WORDS": (int, 1, math.inf),
    "SITE_TIMEOUT": (float, 1, math.inf),
    "SNAPSHOT_DAYS": (int, 0, 36_500),
    "SITE_MAX_DEPTH": (int, 0, math.inf),
    "SITE_MAX_PAGES": (int, 1, math.inf),
}
_COMPONENTS = (
    *("ITEM_PIPELINES", "DOWNLOADER_MIDDLEWARES", "DOWNLOAD_HANDLERS", "EXTENSIONS"),
    *("FEED_EXPORTERS", "FEED_STORAGES"),
)
_SWITCHES = (
    "ROBOTSTXT_OBEY",
    "SUMMARY_ENABLED",
    "DIRECTORY_ADD_ROWS",
    "DRY_RUN",
    "DISCOVER_GUESS_DOMAINS",
    "SYSTEMS_ENABLED",
)


class UserConfiguration:
    """A Scrapy add-on, so that plain `scrapy crawl` gets the same settings as `confcrawl`."""

    @classmethod
    def update_pre_crawler_settings(cls, settings: BaseSettings) -> None:
        configure(settings)


def default_settings() -> Settings:
    settings = Settings()
    settings.setmodule(defaults, priority="project")
    return settings


def configured(overrides: Mapping[str, Any] | None = None) -> Settings:
    """The user's settings, with these on top."""
    settings = default_settings()
    settings.setdict(_known(overrides or {}, settings, "settings"), "cmdline")
    configure(settings)
    return settings


def configure(settings: BaseSettings) -> None:
    """Lay the user's settings over the defaults, and check them. Repeating it changes nothing."""
    settings.setdict(_read_file(settings), _FILE_PRIORITY)
    for name in _FROM_ENVIRONMENT:
        if value := os.environ.get(f"CONFCRAWL_{name}"):
            settings.set(name, value, _ENVIRONMENT_PRIORITY)
    _keep_own_components(settings)
    _check(settings)
    if proxy_of(settings):
        settings.setdict({"HTTPPROXY_ENABLED": True, "HTTPPROXY_AUTH_ENCODING": "utf-8"}, "project")
    contact = settings["CONTACT"].strip()
    about = f"conference deadline checker; +{contact}" if contact else "conference deadline checker"
    settings.set("USER_AGENT", f"confcrawl/{__version__} ({about})", "project")


def refuse_mistyped(names: Iterable[str]) -> None:
    """Other names may be those of a plug-in, or of a pipeline of the user's own."""
    known = {str(name) for name in default_settings()}
    for name in names:
        if name not in known and (close := difflib.get_close_matches(name.upper(), known, n=1, cutoff=0.88)):
            raise InputError(f"There is no setting {name!r}. Did you mean {close[0]}?")


def _keep_own_components(settings: BaseSettings) -> None:
    """Scrapy lets a user's list replace a project's, which here would drop the guard or the extraction."""
    for name in _COMPONENTS:
        try:
            both = getattr(defaults, name) | settings.getdict(name)
        except (TypeError, ValueError):
            raise InputError(f'The setting {name} must be a table, such as {{"my.Class": 800}}.') from None
        settings.set(name, both, settings.getpriority(name) or 0)


def switch_off(settings: BaseSettings, name: str, *components: type) -> None:
    """`name` is that of a setting which lists components, such as EXTENSIONS."""
    settings.set(name, settings.getdict(name) | dict.fromkeys(map(global_object_name, components)), "cmdline")


def unverified_hosts(settings: BaseSettings) -> set[str]:
    """People give a URL where a host is meant, so that works too."""
    try:
        urls = [web_address(entry) for entry in settings.getlist("UNVERIFIED_HOSTS") if entry.strip()]
    except (ValueError, TypeError, AttributeError):
        raise InputError(
            'The setting UNVERIFIED_HOSTS must list hosts, such as ["abc.example.org"].'
        ) from None
    return {urlsplit(safe_url_string(url)).hostname or "" for url in urls}


def proxy_of(settings: BaseSettings) -> SplitResult | None:
    """The message does not repeat the value, which may hold a password."""
    if not (url := settings["PROXY_URL"].strip()):
        return None
    with suppress(ValueError):
        proxy = urlsplit(url if "://" in url else f"http://{url}")
        if proxy.scheme == "http" and proxy.hostname and proxy.port != 0 and proxy.path in ("", "/"):
            return proxy
    raise InputError("The setting PROXY_URL must name an HTTP proxy, such as http://proxy.example.org:3128.")


def public_address(settings: BaseSettings) -> str:
    """WEB_URL, with a final slash; empty if it is not set."""
    try:
        url = settings["WEB_URL"] and as_uri(web_address(settings["WEB_URL"]))
    except ValueError as problem:
        raise InputError(f"The setting WEB_URL cannot be used: {problem}.") from None
    if "?" in url or "#" in url:
        raise InputError("The setting WEB_URL must have no ? or #.")
    return f"{url.rstrip('/')}/" if url else ""


def _read_file(settings: BaseSettings) -> dict[str, Any]:
    named = os.environ.get("CONFCRAWL_SETTINGS")
    path = Path(named).expanduser() if named else home() / "settings.toml"
    return _known(read_toml(path, may_be_missing=not named), settings, str(path))


def _known(given: Mapping[str, Any], settings: BaseSettings, where: str) -> dict[str, Any]:
    known = {str(name) for name in settings}
    for name in given:
        if name.upper() not in known:
            close = difflib.get_close_matches(name.upper(), known, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise InputError(f"{where}: there is no setting {name!r}.{hint}")
    return {name.upper(): value for name, value in given.items()}


def _check(settings: BaseSettings) -> None:
    for name, (kind, least, most) in _NUMBERS.items():
        try:
            number = kind(settings[name])
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not (least <= number <= most and math.isfinite(number)):
            noun = "a whole number" if kind is int else "a number"
            bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
            raise InputError(f"The setting {name} is {settings[name]!r}; it must be {noun} {bounds}.")
    for name in _SWITCHES:
        try:
            settings.getbool(name)
        except (TypeError, ValueError):
            raise InputError(f"The setting {name} is {settings[name]!r}; it must be true or false.") from None
    for name in _TEXTS:
        if not isinstance(settings[name], str):
            raise InputError(f"The setting {name} must be text, in quotes.")
    if not (settings["CONTACT"].isascii() and settings["CONTACT"].isprintable()):
        raise InputError("The setting CONTACT goes in a header, so it must be one line of ASCII.")
    unverified_hosts(settings)
    AddressPolicy.parse(settings["ALLOW_NETWORKS"])
    clock.now()
