"""The extraction steps in one call, for callers that have Layouts. The pipelines run them one by one."""

from collections.abc import Sequence

from confcrawl.extract.dates.marking import mark_dates
from confcrawl.extract.labels.phrases import score_labels
from confcrawl.extract.linear_model import Weights
from confcrawl.extract.pairing.statements import PairedPage, pair
from confcrawl.extract.resolve import Resolution, resolve
from confcrawl.lexicon.languages import vocabulary_for
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.layout import Layout


def pair_site(pages: Sequence[Layout], year: int | None, vocabulary: Vocabulary) -> list[PairedPage]:
    """The steps that do not depend on the weights."""
    return pair(score_labels(mark_dates(pages, vocabulary, year), vocabulary), vocabulary)


def read_site(pages: Sequence[Layout], acronym: str, year: int | None, weights: Weights) -> Resolution:
    """All but the last step, plausibility. The entry page comes first."""
    vocabulary = vocabulary_for(pages)
    return resolve(pair_site(pages, year, vocabulary), acronym, year, vocabulary, weights)
