"""Spiders yield exactly one EditionItem for each edition, whatever happens to its site."""
