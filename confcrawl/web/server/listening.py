"""Running the server until it is stopped."""

import asyncio
import gc
import ipaddress
import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import closing

import uvicorn
from scrapy.settings import BaseSettings

from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.lexicon.regions import regions_of
from confcrawl.reports.terminal import say
from confcrawl.store.db.pool import PooledDatabase
from confcrawl.web.server.access import maintainers_token
from confcrawl.web.server.app import create_app
from confcrawl.web.server.jobs import Jobs
from confcrawl.web.server.service import Service

_TIME_TO_FINISH = 20  # seconds


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, jobs: Jobs) -> None:
        super().__init__(config)
        self._jobs = jobs

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The jobs end first, so that a request that waits for one gets its answer."""
        await asyncio.to_thread(self._jobs.close)
        await super().shutdown(sockets)


def serve(settings: BaseSettings, overrides: Sequence[str], host: str, port: int) -> None:
    token, kept_in = maintainers_token(settings)
    with (
        _listen(host, port) as listener,
        PooledDatabase.from_settings(settings) as database,
        closing(Jobs(overrides)) as jobs,
    ):
        address, port = listener.getsockname()[:2]
        is_local = ipaddress.ip_address(address).is_loopback
        service = Service(database, settings, jobs)
        config = uvicorn.Config(
            create_app(service, token, is_local),
            lifespan="off",  # unused, and a second Ctrl-C would cancel it with a traceback
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=_TIME_TO_FINISH,
        )
        server = _Server(config, jobs)
        # uvicorn re-raises the signal as it ends, which would kill us before the database is released.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        here = f"http://{f'[{address}]' if ':' in address else address}:{port}/"
        say(f"Serving {service.site + ' at ' if service.site else ''}{here}")
        # The token itself is shown only to a person, and never written to a log.
        say(f"The maintainer's token is in {kept_in}" + (f": {token}" if sys.stderr.isatty() else "."))
        if not is_local and not service.site.startswith("https:"):
            say(
                "Others can connect, and plain HTTP shows them the token as you sign in. "
                "See docs/how-to/publish-web-pages.md."
            )
        threading.Thread(target=_warm_up, daemon=True).start()
        server.run([listener])


def _warm_up() -> None:
    regions_of("")  # loads the keywords and the towns, which the first page would have to wait for
    gc.freeze()  # otherwise full collections would scan all that, and stall a request now and then


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
    except (OSError, ValueError):
        raise InputError(f"--host is {host!r}, which is no address or known name.") from None
    try:
        listener = socket.create_server(address[:2], family=family)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise ConfcrawlError(
            f"Cannot listen on {host}, port {port}: {reason}. See --host and --port."
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
