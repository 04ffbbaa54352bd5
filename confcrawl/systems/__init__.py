"""Submission systems, as a second witness to each deadline. See docs/reference/submission-systems.md.

`links` finds the links on a site, a reader in `readers/` takes the deadlines from a system's page, `identity`
checks that the system is this edition's, and `merging` combines its deadlines with the site's.
"""
