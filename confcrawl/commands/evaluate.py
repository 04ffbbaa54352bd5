import argparse

from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, open_output
from confcrawl.commands.labelled import add_label_options, labelled_sites, score_sites
from confcrawl.extract.weights import load_weights
from confcrawl.formats.exporters import write_records
from confcrawl.formats.scores import score_records, scores_for_people


class Command(BaseCommand):
    def add_options(self, parser: argparse.ArgumentParser) -> None:
        add_label_options(parser)
        add_output_options(parser, "jsonl", "json")
        super().add_options(parser)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        weights = load_weights(self.settings["WEIGHTS"])
        sites = labelled_sites(opts, self.settings)
        scores = score_sites(((edition, site, weights) for edition, site in sites), self.settings)
        with open_output(opts.output) as output:
            if opts.format == TABLE:
                output.write(scores_for_people(scores, opts.misses).encode())
            else:
                write_records(score_records(scores), opts.format, output)
