"""A SOCKS5 proxy (RFC 1928) through which the browser makes every connection.

Request interception misses redirects, WebSockets, workers and prefetches; a proxy sees them all.
It resolves each name itself and connects to the address that it checked.
"""

import asyncio
import math
from contextlib import suppress
from ipaddress import ip_address

from confcrawl.base.networks import AddressPolicy
from confcrawl.download.failures import PageError
from confcrawl.download.guard import permitted_addresses

_VERSION, _CONNECT, _NO_AUTHENTICATION = 5, 1, 0
_IPV4, _NAME, _IPV6 = 1, 3, 4
_SUCCEEDED, _NOT_ALLOWED = 0, 2
_CONNECT_SECONDS = 4  # short, because a script on a dead host holds up the whole page

_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class FilteringProxy:
    def __init__(self, policy: AddressPolicy, most_bytes: int = 0) -> None:
        """A connection is cut once it has brought `most_bytes`, unless that is 0."""
        self._policy, self._most_bytes = policy, most_bytes or math.inf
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
        try:
            with suppress(OSError, EOFError, ValueError):
                remote = await self._connect(*await _read_request(reader, writer))
                verdict = _SUCCEEDED if remote else _NOT_ALLOWED
                writer.write(bytes([_VERSION, verdict, 0, _IPV4]) + bytes(6))
                if remote:
                    await asyncio.gather(_pipe(reader, remote[1]), _pipe(remote[0], writer, self._most_bytes))
        finally:
            writer.close()

    async def _connect(self, host: str, port: int) -> _Streams | None:
        with suppress(PageError):
            for address in await permitted_addresses(host, self._policy):
                with suppress(OSError):
                    return await asyncio.wait_for(asyncio.open_connection(address, port), _CONNECT_SECONDS)
        return None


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
