"""What an edition is about, as pure functions over Layouts: no Scrapy, database, network or clock.

`describe` is the entry point. In the order in which the data flows:

1. lines: a page's words become lines
2. own_text: menus, footers, notices and repeats are dropped, and the rest is cut to size

`wordlists` reads `words.toml`.
"""
