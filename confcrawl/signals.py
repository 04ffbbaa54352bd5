"""Signals of confcrawl's own, sent through Scrapy's signal manager."""

# The spider knows which editions it will visit. Argument: `total`.
visits_planned = object()

# An edition has been through every pipeline. Argument: `item`, the EditionItem.
visit_finished = object()

# The run cannot go on. Argument: `error`, a ConfcrawlError.
run_failed = object()

# The run is over, judged and recorded. Argument: `recorder`, the RunRecorder.
run_ended = object()
