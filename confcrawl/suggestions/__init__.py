"""Which series suit a draft, as pure functions. See docs/reference/suggestions.md.

`ranking` is the entry point. It weighs the venues that the draft cites (`citations`) and the nearness of its
subject to each series' (`subjects`). `leads` names the cited conferences that the directory lacks.
"""
