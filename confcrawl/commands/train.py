import argparse
import sys
from importlib.util import find_spec
from itertools import repeat
from pathlib import Path

from confcrawl.commands.base import BaseCommand, write_text
from confcrawl.commands.labelled import add_label_options, labelled_sites, score_sites
from confcrawl.errors import ConfcrawlError, InputError
from confcrawl.extract.weights import format_weights, load_weights
from confcrawl.files import home
from confcrawl.learning.scores import ALL_DATES
from confcrawl.reports.scores import scores_for_people
from confcrawl.text import count


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_label_options(parser)
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help="default: weights.toml in CONFCRAWL_HOME"
        )
        parser.add_argument(
            "--start", default="", metavar="FILE", help="weights to start from (default: the shipped)"
        )

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if find_spec("scipy") is None:
            raise ConfcrawlError(
                "Training needs the extra confcrawl[train]: run `pip install 'scipy>=1.11,<2'`."
            )
        from confcrawl.learning.training import FOLDS, train

        start = load_weights(opts.start)
        editions, sites = zip(*list(labelled_sites(opts, self.settings)), strict=True)
        if (series := len({site.series for site in sites})) < FOLDS:
            raise InputError(
                f"Cross-validation needs labelled sites of at least {FOLDS} series; these are of {series}."
            )
        print(f"Fitting on {count(len(sites), 'site')}. A few hundred take a minute or two.", file=sys.stderr)
        training = train(sites, start)
        before = score_sites(zip(editions, sites, repeat(start)), self.settings)
        after = score_sites(zip(editions, sites, training.held_out, strict=True), self.settings)

        path = opts.output or home() / "weights.toml"
        if not opts.output:
            home().mkdir(parents=True, exist_ok=True)
        comment = (
            "Each feature's weight, in log-odds. Written by `confcrawl train`.\n"
            f"Fitted on {count(len(sites), 'site')} of {series} series."
        )
        write_text(format_weights(training.weights, comment), path)
        print(f"Each site, read with weights fitted without its series ({FOLDS} folds):\n")
        print(scores_for_people(after, opts.misses), end="")
        old = before.tallies[ALL_DATES]
        print(
            "With the starting weights, all dates: "
            f"precision {old.precision or 0:.3f}, recall {old.recall or 0:.3f}."
        )
        print(
            f"Wrote {path}. To use it, name it in the setting WEIGHTS, and run `confcrawl reread`.",
            file=sys.stderr,
        )
