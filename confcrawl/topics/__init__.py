"""What an edition is about, as pure functions over Layouts: no Scrapy, database, network or clock.

`describe` is the entry point. In the order in which the data flows:

1. lines: a page's words become lines
2. own_text: menus, footers, notices and repeats are dropped, and the rest is cut to size
3. passages: the name, lists of topics and prose that tell the subject, as runs of words (tokens)
4. matching: the OpenAlex topics that are most like them (catalogue, topic_names)
5. key_phrases: the phrases that they dwell on

`wordlists` reads `words.toml`.
"""
