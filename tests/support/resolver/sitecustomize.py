"""On PYTHONPATH, it answers every look-up, from the JSON object INVENTED_HOSTS.

That gives each name its addresses, or "slow", or "failing". Any other name does not exist.
"""

import json
import os
import socket
import time
from pathlib import Path

_real = socket.getaddrinfo


def _invented(host, *arguments, **options):
    name = host.decode() if isinstance(host, bytes) else host
    if not name or name.startswith("127."):
        return _real(name, *arguments, **options)
    with Path(os.environ["LOOKUP_LOG"]).open("a") as log:
        log.write(f"{name}\n")
    if not (answer := json.loads(os.environ["INVENTED_HOSTS"]).get(name)):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    if answer == "slow":
        time.sleep(11)
        answer = "127.0.0.1"
    if answer == "failing":
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")
    return [entry for address in answer.split() for entry in _real(address, *arguments, **options)]


socket.getaddrinfo = _invented
