"""Which of a site's pages are worth reading, as pure functions. crawl/walk.py does the walking.

- scope: what belongs to the edition
- ranking, frontier: which link comes next
- past_walks, carry_over: where the series' previous edition had its dates
- relevance: which pages are worth a render
- trail: the pages that were read, in a fixed order
- relocation: a better link for the edition
"""
