"""The method, as pure functions over Layouts: no Scrapy, database, network or clock.

In the order in which the data flows, each step's main module and then its helpers:

1. clusters: words become lines (wrapping, tiles)
2. dates: dates and periods are marked (date_parts, date_formats, date_reader)
3. labels: the phrases around them get a class (label_scores)
4. pairing: each date gets its label and its headings (structure, owners, headings)
5. resolve: the site's pages become one schedule, chosen by the linear model in `model`
   - which edition and track: identity, context, round_names, site
   - the event's days: event_mentions, structured, banner_days, event
   - deadlines: meanings, years, wording, cycles, lists, recurring, reading, tracks, rounds, rivals
   - how far a linked document counts: linked
   - their times: clock_time, times
   - what the site takes back: retractions
   - place and name: place_names, place, full_name
6. plausibility: what is unsure or impossible is dropped
"""
