"""Real HTTP servers on loopback, which remember what they were asked."""

import mimetypes
import ssl
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0.0


STALL = Reply(delay=300)


def redirect(url):
    return Reply(status=302, headers={"Location": url})


@dataclass
class Hit:
    path: str
    headers: dict
    began: float
    ended: float = 0.0


class Site(ThreadingHTTPServer):
    """`pages` maps each path, with any query, to its text, its bytes or a Reply. It may be changed."""

    def __init__(self, pages, address="127.0.0.1", certificate=None):
        super().__init__((address, 0), _Handler)
        self.pages, self.hits, self.connections = pages, [], 0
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
        self.server.hits.append(hit)
        reply = self.server.pages.get(self.path, Reply("Not found", 404))
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        self.server.closing.wait(reply.delay)
        body = reply.body if isinstance(reply.body, bytes) else reply.body.encode()
        kind = mimetypes.guess_type(self.path.partition("?")[0])[0] or "text/html"
        self.send_response(reply.status)
        for name, value in ({"Content-Type": kind, "Content-Length": len(body)} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        hit.ended = time.monotonic()
        self.wfile.write(body)

    def log_message(self, format, *args):
        pass
