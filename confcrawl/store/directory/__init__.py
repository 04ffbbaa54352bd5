"""A directory's own table, which seeds the crawl and is written back to. See docs/directory.md.

mapping: the settings, checked against the table. cells: what a column's content means.
mirror: one row and its edition, kept in step. seeding: following the table's rows.
editing: a person's edits through confcrawl.
"""
