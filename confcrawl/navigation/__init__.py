"""Which of a site's pages are worth reading, as pure functions. spiders/walk.py does the walking.

- scope: what belongs to the edition
- ranking, frontier: which link comes next
- lessons, carry_over: what earlier walks teach
- relevance: which pages are worth a render
- trail: the pages that were read, in a fixed order
- relocation: a better link for the edition
"""
