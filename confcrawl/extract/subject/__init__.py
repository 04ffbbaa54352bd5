"""For step 5: which edition a page is about, and which track a statement.

- identity: the page's acronym and year
- context: a statement's track, round and conference
- naming: what one text names
- links, words: what the site's links call things, and words as the model learns them
- site: the pages that are this edition's
"""
