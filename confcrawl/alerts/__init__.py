"""Alerts through Apprise. See docs/reference/alerts.md.

`targets` reads the NOTIFY setting, `news` works out what a target has not yet been told, `messages` words it,
`sending` hands it to Apprise, and `delivery` records what was taken.
"""
