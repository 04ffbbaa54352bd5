"""Signals of confcrawl's own, sent through Scrapy's signal manager."""

# The spider knows which editions it will visit. Argument: `total`.
visits_planned = object()

# A walk has read a page. Argument: `page`, its Layout.
page_read = object()

# An edition has been through every pipeline. Argument: `item`, the EditionItem.
visit_finished = object()

# A visit, made here or by a worker, counts towards the run. Argument: `visit`, a VisitNote.
visit_counted = object()

# The run cannot go on. Argument: `error`, a ConfcrawlError.
run_failed = object()

# The run is about to be judged, and its database is still open. Handlers may be coroutines.
run_ending = object()

# The run is over, judged and recorded, and its database is still open.
# Argument: `recorder`, the RunRecorder. Handlers may be coroutines.
run_ended = object()

# `discover` has added an edition, changed its link, or held either for review. Argument: `kept`, a Kept.
edition_found = object()

# `discover` has got further. Arguments: `done` and `total`, and their `unit`.
search_advanced = object()

# `discover` has looked everywhere that it will. Argument: `remarks`, lines for the user.
search_ended = object()

# `import` has asked for a file. Arguments: `url`, and `answer`: its bytes, or why not.
file_fetched = object()
