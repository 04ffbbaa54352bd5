"""How often a series' next link is among the addresses that `discover` would try. It fetches nothing.

Each edition is predicted from the earlier ones of its series, with the patterns of all earlier years.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from confcrawl.discovery.addresses import candidates, common_patterns, unarchived
from confcrawl.net.urls import page_key
from confcrawl.store.db.database import Database
from confcrawl.store.reading import editions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="its files, as `import` takes them")
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        env = {name: text for name, text in os.environ.items() if not name.startswith("CONFCRAWL_")}
        command = [sys.executable, "-m", "confcrawl", "import", options.directory]
        subprocess.run(command, env=env | {"CONFCRAWL_HOME": home}, capture_output=True, check=False)
        with Database("", Path(home)) as database:
            known = list(map(unarchived, database.run(editions.select, [])))

    @cache
    def patterns_before(year: int) -> list[str]:
        return common_patterns(edition for edition in known if edition.year < year)

    by_series, tally = defaultdict(list), Counter()
    for edition in sorted(known, key=lambda edition: edition.year):
        history = [earlier for earlier in by_series[edition.series] if earlier.year < edition.year]
        by_series[edition.series].append(edition)
        if not history:
            continue
        last, true = history[-1], page_key(edition.url)
        tried = list(map(page_key, candidates(history, edition.year, patterns_before(edition.year))))
        plain = last.url.replace(str(last.year), str(edition.year))
        plain = plain if plain != last.url else plain.replace(str(last.year)[2:], str(edition.year)[2:])
        tally.update(
            {
                "pairs": 1,
                "the last link with its year changed": page_key(plain) == true,
                "the first candidate": true in tried[:1],
                "one of the first 5": true in tried[:5],
                "one of all 15": true in tried,
            }
        )
        if options.misses and true not in tried:
            print(last.url, "->", edition.url)
    print(pairs := tally.pop("pairs", 0), "pairs of successive editions. The next link is")
    for name, hits in tally.items():
        print(f"  {hits / pairs:6.1%}  {name}")


if __name__ == "__main__":
    main()
