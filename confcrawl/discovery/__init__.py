"""Finding editions that the directory lacks, as pure functions. The spider is spiders/discover.py.

- addresses, leads: where an edition may be, by guess and by link
- effort: when to look there
- claims, verdict: what the page there says that it is, and whether to believe it
- site_features, classifier: whether a page is a conference's at all
- finds: whether the directory has it already
"""
