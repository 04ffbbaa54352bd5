"""On PYTHONPATH, it answers every look-up: with loopback for INVENTED_HOSTS, and otherwise with none."""

import os
import socket
from pathlib import Path

_real = socket.getaddrinfo


def _invented(host, *arguments, **options):
    name = host.decode() if isinstance(host, bytes) else host
    if name and not name.startswith("127."):
        with Path(os.environ["LOOKUP_LOG"]).open("a") as log:
            log.write(f"{name}\n")
        if name not in os.environ["INVENTED_HOSTS"].split():
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        name = "127.0.0.1"
    return _real(name, *arguments, **options)


socket.getaddrinfo = _invented
