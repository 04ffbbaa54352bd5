"""Imports, crawls and exports the invented sites in sites/, served on loopback, in a throwaway directory."""

import os
import shlex
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITES = Path(__file__).parent / "sites"
EDITIONS = [  # acronym, year, folder, path
    ("TIDY", 2027, "tidy-2027", "/"),
    ("ORBIT", 2027, "shared", "/orbit/2027/"),
    ("LUMEN", 2027, "lumen-2027", "/"),
    ("MOSS", 2027, "moss-2027", "/"),
]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(folder: str) -> str:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(SITES / folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_address[1]}"


def environment_for(home: str) -> dict[str, str]:
    """The user's own directory and settings stay untouched; only their choice of browser is kept."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("CONFCRAWL_") or k.endswith("_PATH")}
    return kept | {"CONFCRAWL_HOME": home, "CONFCRAWL_ALLOW_NETWORKS": "127.0.0.1/32"}


def main() -> int:
    urls = [serve(folder) + path for _, _, folder, path in EDITIONS]
    rows = [f"{acronym},{year},{url}" for (acronym, year, *_), url in zip(EDITIONS, urls, strict=True)]
    table = "\n".join(["acronym,year,url", *rows, ""])
    with tempfile.TemporaryDirectory() as folder:
        environment = environment_for(folder)
        Path(folder, "conferences.csv").write_text(table)
        print(f"$ cat conferences.csv\n{table}", end="")
        for arguments in (["import", "conferences.csv"], ["crawl"], ["export"], ["extract", urls[0]]):
            print(f"\n$ confcrawl {shlex.join(arguments)}", flush=True)
            command = [sys.executable, "-m", "confcrawl", *arguments]
            if status := subprocess.run(command, cwd=folder, env=environment, check=False).returncode:
                return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
