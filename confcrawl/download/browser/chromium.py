"""Finding Chromium, and launching it behind the address filter."""

import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
from playwright.async_api import Browser, BrowserType
from playwright.async_api import Error as PlaywrightError
from scrapy_playwright.provider import PlaywrightBrowserProvider

from confcrawl.errors import ConfcrawlError

logger = logging.getLogger(__name__)

# The headless shell comes first: it costs under half of the full browser's CPU, and calls no one.
_SHELLS = ("chromium-headless-shell", "chrome-headless-shell", "headless_shell")
_FULL_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FEATURES_OFF = (
    *(
        "RenderDocument",
        "BackForwardCache",
        "ProactivelySwapBrowsingInstance",
        "SpareRendererForSitePerProcess",
    ),
    # Chromium heeds only the last such list, so these are repeated from Playwright's.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "MediaRouter"),
    *(
        "AimEnabled",
        "DestroyProfileOnBrowserClose",
        "LensOverlay",
        "OptimizationHints",
        "NetworkTimeServiceQuerying",
        "PreconnectToSearch",
    ),
)
_SECRET = re.compile("CONFCRAWL_|PG|.*(PASSWORD|SECRET|TOKEN|KEY)", re.IGNORECASE)
_FLAGS = (
    "--blink-settings=imagesEnabled=false",
    "--disable-remote-fonts",
    "--autoplay-policy=user-gesture-required",
    "--disable-gpu",
    "--disable-shared-workers",  # the tab never hears that one has loaded, and would wait for it
    "--js-flags=--max-old-space-size=512",  # a script that hoards memory loses its tab, not the machine
    "--disable-software-rasterizer",
    # One process to a tab, kept from page to page: a new one for each costs a third of a render.
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--window-size=32,32",  # pages are laid out at full size, but nobody looks; see tab.py
    # UDP would go around the proxy.
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)


def find_browser(configured: str) -> str:
    if configured:
        if found := shutil.which(str(Path(configured).expanduser())):
            return found
        raise ConfcrawlError(
            f"The setting BROWSER_PATH is {configured!r}, which is not a program. "
            "Point it at Chromium, or leave it empty to search PATH."
        )
    for names in (_SHELLS, _FULL_BROWSERS):
        for candidate in (*names, *_in_playwright_cache(names)):
            if found := shutil.which(candidate):
                return found
    raise ConfcrawlError(
        "Chromium was not found. Install it with `apt-get install chromium-headless-shell libatomic1` "
        f"(Debian) or `{sys.executable} -m playwright install --with-deps --only-shell chromium`, "
        "or name it in the setting BROWSER_PATH."
    )


def _in_playwright_cache(names: tuple[str, ...]) -> Iterator[str]:
    cache = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or platformdirs.user_cache_path("ms-playwright"))
    builds = sorted(cache.glob("chromium*-*"), key=lambda build: int(re.sub(r"\D", "", build.name) or 0))
    for build in reversed(builds):
        for name in names:
            yield from map(str, build.glob(f"*/{name}"))


def launch_options(executable: str, proxy_url: str) -> dict[str, Any]:
    return {
        "executable_path": executable,
        "args": list(_FLAGS),
        # It runs strangers' code, and has no use for the database's password.
        "env": {name: value for name, value in os.environ.items() if not _SECRET.match(name)},
        # Chromium sends loopback traffic around a proxy unless told otherwise.
        "proxy": {"server": proxy_url, "bypass": "<-loopback>"},
        # Scrapy handles the signals; otherwise Ctrl-C waits out a timeout.
        "handle_sigint": False,
        "handle_sigterm": False,
        "timeout": 60_000,
    }


class ChromiumProvider(PlaywrightBrowserProvider):  # type: ignore[misc]
    """Launches with Chromium's sandbox wherever the system allows it."""

    browser_type: BrowserType

    async def launch_browser(self) -> Browser:
        options = self.config.launch_options
        try:
            if os.geteuid() != 0:  # the sandbox refuses root
                try:
                    return await self.browser_type.launch(**options, chromium_sandbox=True)
                except PlaywrightError as error:
                    if "sandbox" not in error.message.lower():
                        raise
                    logger.info("This system does not allow Chromium's sandbox; running without it.")
            return await self.browser_type.launch(**options)
        except PlaywrightError as error:
            complaints = re.findall(r"\[err\] (.+)", error.message) or error.message.splitlines()
            raise ConfcrawlError(
                f"The browser {options['executable_path']} did not start: {complaints[0].strip()}. "
                "Reinstall Chromium, or name another in the setting BROWSER_PATH."
            ) from None
