"""The method, as pure functions over Layouts: no Scrapy, database, network or clock.

`method` runs the steps. In the order in which the data flows:

1. lines/: words become lines
2. dates/: dates and periods are marked
3. labels/: the phrases around them get a class
4. pairing/: each date gets its label and its headings
5. resolve: the site's pages become one schedule. subject/ says whose each statement is, event/ and
   deadlines/ make the candidates, `linear_model` chooses among them by the `weights`, and `confidence`
   says how sure each choice is
6. plausibility: what is unsure or impossible is dropped

`typed_value` reads a person's own dates with the same grammar.
"""
