"""Connections that Scrapy does not make, behind the same guard and through the same proxy."""

import asyncio
import base64
import socket
from urllib.parse import SplitResult, unquote

import aiohappyeyeballs

from confcrawl.download.http.guard import Guard
from confcrawl.download.http.lookups import addresses_of

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_CONNECT_SECONDS = 4  # short, because a script on a dead host holds up the whole page
_HEAD_START = 0.25  # that each address has on the next (RFC 8305)
_HOP_HEADERS = (b"connection:", b"proxy-")


async def connect(guard: Guard, host: str, port: int) -> Streams:
    """To the host, or to the proxy if there is one. Raises PageError or OSError."""
    if guard.proxy:
        await guard.check(host)
        addresses, port = await addresses_of(guard.proxy.hostname or ""), guard.proxy.port or 80
    else:
        addresses = await guard.permitted_addresses(host)
    targets = [
        (socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port))
        for address in addresses
    ]
    async with asyncio.timeout(_CONNECT_SECONDS):
        opened = await aiohappyeyeballs.start_connection(targets, happy_eyeballs_delay=_HEAD_START)
    return await asyncio.open_connection(sock=opened)


async def tunnel(proxy: SplitResult, streams: Streams, host: str, port: int) -> None:
    """Has the proxy pass on all that follows. Raises OSError or EOFError if it will not."""
    target = _authority(host, port)
    streams[1].write(b"CONNECT %b HTTP/1.1\r\nHost: %b\r\n%b\r\n" % (target, target, _credentials(proxy)))
    answer = await streams[0].readuntil(b"\r\n\r\n")
    if answer.split()[1:2] != [b"200"]:
        raise ConnectionError("the proxy gave no tunnel")


def as_proxy_request(proxy: SplitResult, head: bytes, host: str, port: int) -> bytes:
    """A plain request's head, as the only one on its connection. Most proxies give no tunnel to port 80."""
    first, *headers = head.removesuffix(b"\r\n\r\n").split(b"\r\n")
    method, _, rest = first.partition(b" /")
    lines = [
        b"%b http://%b/%b" % (method, _authority(host, port), rest),
        *(header for header in headers if not header.lower().startswith(_HOP_HEADERS)),
        b"Connection: close",
        _credentials(proxy),
    ]
    return b"\r\n".join(lines) + b"\r\n"


def _authority(host: str, port: int) -> bytes:
    return (f"[{host}]:{port}" if ":" in host else f"{host}:{port}").encode()


def _credentials(proxy: SplitResult) -> bytes:
    if not proxy.username:
        return b""
    pair = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
    return b"Proxy-Authorization: Basic %b\r\n" % base64.b64encode(pair.encode())
