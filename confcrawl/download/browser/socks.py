"""A SOCKS5 proxy (RFC 1928) through which the browser makes every connection.

Request interception misses redirects, WebSockets, workers and prefetches; a proxy sees them all.
It resolves each name itself and connects to the address that it checked.
"""

import asyncio
import math
from contextlib import suppress
from ipaddress import ip_address

from confcrawl.download.failures import PageError
from confcrawl.download.http.connections import Streams, as_proxy_request, connect, tunnel
from confcrawl.download.http.guard import Guard

_VERSION, _CONNECT, _NO_AUTHENTICATION = 5, 1, 0
_IPV4, _NAME, _IPV6 = 1, 3, 4
_SUCCEEDED, _NOT_ALLOWED = 0, 2
_TLS_HANDSHAKE = b"\x16"


class FilteringProxy:
    def __init__(self, guard: Guard, most_bytes: int = 0) -> None:
        """A connection is cut once it has brought `most_bytes`, unless that is 0."""
        self._guard, self._most_bytes = guard, most_bytes or math.inf
        self._server: asyncio.Server | None = None
        self._connections: set[asyncio.Task[None]] = set()

    async def start(self) -> str:
        """Listen on loopback, and return the proxy's URL."""
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def close(self) -> None:
        if self._server:
            self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        remote = None
        try:
            with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError):
                host, port = await _read_request(reader, writer)
                with suppress(PageError, OSError):
                    remote = await connect(self._guard, host, port)
                verdict = _SUCCEEDED if remote else _NOT_ALLOWED
                writer.write(bytes([_VERSION, verdict, 0, _IPV4]) + bytes(6))
                if remote:
                    await self._tell_proxy(reader, remote, host, port)
                    await asyncio.gather(_pipe(reader, remote[1]), _pipe(remote[0], writer, self._most_bytes))
        finally:
            writer.close()
            if remote:
                remote[1].close()

    async def _tell_proxy(self, browser: asyncio.StreamReader, remote: Streams, host: str, port: int) -> None:
        """With PROXY_URL, the connection has gone to a proxy that does not yet know where it should lead."""
        if not (proxy := self._guard.proxy):
            return
        if (first := await browser.readexactly(1)) == _TLS_HANDSHAKE:
            await tunnel(proxy, remote, host, port)
            remote[1].write(first)
        else:
            remote[1].write(as_proxy_request(proxy, first + await browser.readuntil(b"\r\n\r\n"), host, port))


async def _read_request(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[str, int]:
    _, method_count = await reader.readexactly(2)
    await reader.readexactly(method_count)
    writer.write(bytes([_VERSION, _NO_AUTHENTICATION]))
    version, command, _, kind = await reader.readexactly(4)
    if (version, command) != (_VERSION, _CONNECT):
        raise ValueError("only SOCKS5 CONNECT is served")
    if kind == _NAME:
        (length,) = await reader.readexactly(1)
        host = (await reader.readexactly(length)).decode("ascii")
    else:
        host = str(ip_address(await reader.readexactly(16 if kind == _IPV6 else 4)))
    return host, int.from_bytes(await reader.readexactly(2))


async def _pipe(source: asyncio.StreamReader, sink: asyncio.StreamWriter, left: float = math.inf) -> None:
    try:
        with suppress(OSError):
            while left > 0 and (chunk := await source.read(65536)):
                left -= len(chunk)
                sink.write(chunk)
                await sink.drain()
    finally:
        sink.close()
