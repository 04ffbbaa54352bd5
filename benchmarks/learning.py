"""Accuracy on unseen sites against the number of sites that the weights were fitted on.

Run it with the CONFCRAWL_HOME of a crawl of the corpus. The weights are fitted on so many sites of `train`
and `fresh`, drawn at random three times, and scored on the English sites of `check`.
"""

import argparse
from pathlib import Path
from random import Random

from confcrawl.commands.labelled import labelled_sites, score_sites
from confcrawl.configuration import configured
from confcrawl.extract.weights import STARTING, load_weights
from confcrawl.learning.scores import ALL_DATES
from confcrawl.learning.training import train

SIZES = (0, 20, 40, 80, 160)
DRAWS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    labels, settings, start = parser.parse_args().labels, configured(), load_weights(str(STARTING))

    def sites(lang: str | None, *splits: str) -> list:
        return list(labelled_sites(argparse.Namespace(labels=labels, split=splits, lang=lang), settings))

    known, unseen = [site for _, site in sites(None, "train", "fresh")], sites("en", "check")
    print("sites  precision  recall  sites with a date for review")
    for size in (*SIZES, len(known)):
        draws = (
            [Random(seed).sample(known, size) for seed in range(DRAWS)]
            if size in SIZES[1:]
            else [known[:size]]
        )
        fitted = (train(draw, start).weights if draw else start for draw in draws)
        scores = score_sites([(*site, weights) for weights in fitted for site in unseen], settings)
        tally, held = scores.tallies[ALL_DATES], scores.unsure_sites / scores.sites
        print(f"{size:5}  {tally.precision:9.3f}  {tally.recall:6.3f}  {held:.0%}", flush=True)


if __name__ == "__main__":
    main()
