"""Times extraction alone: on each stored page of a directory, and on made-up pages of growing size.

Run it with the CONFCRAWL_HOME or CONFCRAWL_DATABASE_URL of a directory that has been crawled.
"""

import gc
import statistics
import time
from collections.abc import Callable, Iterator, Sequence

from confcrawl.configuration import configured
from confcrawl.extract.method import pair_site
from confcrawl.extract.resolve import resolve
from confcrawl.extract.weights import load_weights
from confcrawl.lexicon.languages import languages_of, vocabulary_for
from confcrawl.model.layout import Block, Box, Gap, Layout, Role, Visibility, Word
from confcrawl.store.crawls import snapshots
from confcrawl.store.db.database import Database
from confcrawl.store.reading import editions

SIZES = (12_500, 25_000, 50_000, 100_000)
MONTHS = ("January", "February", "March", "April", "May")
STEPS = ("Paper submission", "Notification", "Camera-ready", "Poster deadline", "Conference")


def day(n: int) -> str:
    return f"{MONTHS[n % 5]} {n % 28 + 1}, 2027"


# Each gives the cells of the page's nth row.
SHAPES: dict[str, Callable[[int], Sequence[str]]] = {
    "prose": lambda n: [f"We welcome work on topic {n} from Paris, France, and from elsewhere. " * 8],
    "list of deadlines": lambda n: [f"{STEPS[n % 5]}: {day(n)}"],
    "table of deadlines": lambda n: [STEPS[n % 5], day(n), day(n + 1)],
    "labels and dates in turn": lambda n: [day(n) if n % 2 else STEPS[n % 5]],
    "nothing but dates": lambda n: [day(n)],
    "long paragraphs of deadlines": lambda n: ["; ".join(f"{STEPS[m % 5]} {day(m)}" for m in range(2500))],
}


def made_up_page(row: Callable[[int], Sequence[str]], size: int) -> Layout:
    words: list[Word] = []
    blocks = [Block(-1, Role.TABLE, Box(0, 0, 1200, 10**7), Visibility.SHOWN, "")]
    for n in range(size):
        top, parent = 24 * n, len(blocks)
        blocks.append(Block(0, Role.ROW, Box(0, top, 1200, top + 20), Visibility.SHOWN, ""))
        for column, text in enumerate(row(n)):
            box = Box(400 * column, top, 400 * column + 300, top + 20)
            blocks.append(Block(parent, Role.CELL, box, Visibility.SHOWN, ""))
            words += [
                Word(word, n, len(blocks) - 1, box, 16, False, False, Gap.SPACE) for word in text.split()
            ]
        if len(words) >= size:
            break
    return Layout("https://abc.test/", "ABC 2027", words=tuple(words[:size]), blocks=tuple(blocks))


def seconds_by_page(pages: Sequence[Layout], acronym: str, year: int | None) -> list[float]:
    """Each page's own steps, and its share by words of resolving the whole site."""
    paired, own, words = [], [], vocabulary_for(pages)
    for page in pages:
        began = time.process_time()
        languages_of(page)
        paired += pair_site([page], year, words)
        own.append(time.process_time() - began)
    began = time.process_time()
    resolve(paired, acronym, year, words, load_weights())
    per_word = (time.process_time() - began) / max(sum(len(page.words) for page in pages), 1)
    return [taken + per_word * len(page.words) for taken, page in zip(own, pages, strict=True)]


def seconds(page: Layout, acronym: str, year: int) -> float:
    return seconds_by_page([page], acronym, year)[0]


def stored_pages() -> Iterator[float]:
    settings = configured()
    with Database.from_settings(settings) as database:
        for edition in database.run(editions.select, []):
            if pages := database.run(snapshots.latest, edition.id)[0]:
                yield from seconds_by_page(pages, edition.acronym, edition.year)


def main() -> None:
    seconds(made_up_page(SHAPES["prose"], 100), "ABC", 2027)  # loads the word lists and the gazetteer
    gc.set_threshold(50_000)  # as the `confcrawl` program does
    if times := sorted(stored_pages()):
        median, slow = statistics.median(times), times[len(times) * 95 // 100]
        print(f"{len(times)} stored pages: median {median * 1e3:.1f} ms, 95% within {slow * 1e3:.0f} ms\n")
    print(f"{'seconds, by words':<30}" + "".join(f"{size:>9,}" for size in SIZES))
    for name, row in SHAPES.items():
        taken = (seconds(made_up_page(row, size), "ABC", 2027) for size in SIZES)
        print(f"{name:<30}" + "".join(f"{each:>9.2f}" for each in taken), flush=True)


if __name__ == "__main__":
    main()
