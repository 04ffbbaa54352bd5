"""Times the reading of each PDF under a folder, and the extraction from it."""

import argparse
import gc
import time
from pathlib import Path

import pypdfium2

from confcrawl import settings
from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.pdf.reader import read_pdf
from confcrawl.extract.method import read_site
from confcrawl.extract.weights import load_weights

REPEATS = 3  # the best counts, so that loading the word lists does not


def seconds(body: bytes) -> tuple[float, float]:
    began = time.process_time()
    layout = read_pdf(body, settings.DOCUMENT_MAX_PAGES, settings.PAGE_MAX_WORDS)
    read = time.process_time()
    read_site([layout], "", None, load_weights())
    return read - began, time.process_time() - read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    gc.set_threshold(50_000)  # as the `confcrawl` program does
    rows = []
    for path in sorted(parser.parse_args().folder.rglob("*.pdf")):
        body = path.read_bytes()
        try:
            rows.append(
                (*min((seconds(body) for _ in range(REPEATS)), key=sum), len(pypdfium2.PdfDocument(body)))
            )
        except Unreadable as reason:
            print(f"One is left out: {reason}.")
    reading, extracting, pages = map(sum, zip(*rows, strict=True))
    print(f"{len(rows)} PDFs of {pages} pages. For a page: {reading / pages * 1e3:.0f} ms to read,", end=" ")
    print(f"{extracting / pages * 1e3:.0f} ms to extract;", end=" ")
    print(f"both in the slowest PDF {max((a + b) / n for a, b, n in rows) * 1e3:.0f} ms.")


if __name__ == "__main__":
    main()
