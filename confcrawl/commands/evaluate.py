import argparse

from confcrawl.commands.base import BaseCommand, add_output_options, show
from confcrawl.commands.labelled import add_label_options, labelled_sites, score_sites
from confcrawl.extract.weights import load_weights
from confcrawl.reports.scores import score_records, scores_for_people


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add_label_options(parser)
        add_output_options(parser, "jsonl", "json")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        weights = load_weights(self.settings["WEIGHTS"])
        sites = labelled_sites(opts, self.settings)
        scores = score_sites(((edition, site, weights) for edition, site in sites), self.settings)
        show(opts, scores_for_people(scores, opts.misses), score_records(scores))
