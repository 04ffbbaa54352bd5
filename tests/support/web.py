"""Real HTTP servers on loopback, which remember what they were asked."""

import mimetypes
import ssl
import threading
import time
import zlib
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    endless: bool = False  # the body is sent again and again, with the delay between


STALL = Reply(delay=300)


def redirect(url):
    return Reply(status=302, headers={"Location": url})


@dataclass
class Hit:
    path: str
    headers: dict
    began: float
    ended: float = 0.0
    status: int = 0
    body: bytes = b""


class Site(ThreadingHTTPServer):
    """`pages` maps each path, with any query, to its text, its bytes or a Reply. It may be changed.

    A list is answered in turn, and a function is called with the path for any that is not listed (key None).
    A host name maps to that host's own pages.
    With `etags` it answers conditional requests, as a static host does.
    """

    def __init__(self, pages, address="127.0.0.1", certificate=None, etags=False):
        super().__init__((address, 0), _Handler)
        self.pages, self.hits, self.connections = pages, [], 0
        self.etags = etags
        self.closing = threading.Event()
        self.url = f"{'https' if certificate else 'http'}://{address}:{self.server_address[1]}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def paths(self):
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]

    def server_bind(self):
        TCPServer.server_bind(self)  # without the inherited DNS look-up

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        pass  # browsers hang up early

    def stop(self):
        if not self.closing.is_set():
            self.closing.set()
            self.shutdown()
            self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hit = Hit(self.path, dict(self.headers), time.monotonic())
        hit.body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.hits.append(hit)
        pages = self.server.pages.get(self.headers["Host"].partition(":")[0], self.server.pages)
        reply = pages.get(self.path, pages.get(None, Reply("Not found", 404)))
        if isinstance(reply, list):
            reply = reply.pop(0) if reply[1:] else reply[0]
        reply = reply(self.path) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        self.server.closing.wait(reply.delay)
        body = reply.body if isinstance(reply.body, bytes) else reply.body.encode()
        if self.server.etags and reply.status == 200:
            etag = f'"{zlib.crc32(body):x}"'
            reply = replace(reply, headers=reply.headers | {"ETag": etag})
            if self.headers["If-None-Match"] == etag:
                reply, body = replace(reply, status=304), b""
        hit.status = reply.status
        kind = mimetypes.guess_type(self.path.partition("?")[0])[0] or "text/html"
        length = {} if reply.endless else {"Content-Length": len(body)}
        self.send_response(reply.status)
        for name, value in ({"Content-Type": kind} | length | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        hit.ended = time.monotonic()
        self.wfile.write(body)
        while reply.endless and not self.server.closing.wait(reply.delay):
            self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def log_message(self, format, *args):
        pass
