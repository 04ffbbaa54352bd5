"""An HTTP proxy that, like most, wants a password and gives no tunnel to a plain site."""

import base64
import socket
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Proxy(ThreadingTCPServer):
    """It takes every host for 127.0.0.1, and notes the method and target of each request."""

    daemon_threads = True

    def __init__(self, credentials, tls_port=None):
        super().__init__(("127.0.0.3", 0), _Handler)
        self.authorization = b"Basic " + base64.b64encode(credentials.encode())
        self.tls_port, self.asked = tls_port, []
        self.address = f"127.0.0.3:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(StreamRequestHandler):
    def handle(self):
        head = list(iter(lambda: self.rfile.readline().strip(), b""))
        if not head:
            return
        method, target, _ = head[0].decode().split()
        if not any(line.endswith(self.server.authorization) for line in head):
            self.wfile.write(b"HTTP/1.1 407 Who?\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n")
            return
        self.server.asked.append(f"{method} {target}")
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        if method == "CONNECT" and url.port != self.server.tls_port:
            self.wfile.write(b"HTTP/1.1 403 No\r\n\r\n")
            return
        with socket.create_connection(("127.0.0.1", url.port)) as site:
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                threading.Thread(target=_pipe, args=(self.connection, site), daemon=True).start()
            else:
                kept = [line for line in head[1:] if not line.lower().startswith(b"proxy-")]
                site.sendall(b"\r\n".join([f"{method} {url.path} HTTP/1.0".encode(), *kept, b"", b""]))
            _pipe(site, self.connection)


def _pipe(source, sink):
    with suppress(OSError):
        while chunk := source.recv(65536):
            sink.sendall(chunk)
