"""The method, as pure functions over Layouts: no Scrapy, database, network or clock.

The modules are numbered in their docstrings, in the order in which the data flows:

1. clusters: words become lines
2. dates (date_parts, date_formats, date_reader): dates and periods are marked
3. labels (label_scores): the phrases around them get a class
4. pairing (owners, headings, geometry, structure): each date gets its label and its context
5. resolve (identity, context, event, deadlines, rounds, model): the site's pages become one schedule
6. plausibility: what is unsure or impossible is dropped
"""
