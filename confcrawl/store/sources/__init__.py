"""The files and tables that list editions, and how their listings are combined.

`entries` stores what each source last listed. `identity` and `series` decide which entries are the same
edition and series, and `consensus` and `doubts` work out their dates; these four are pure, and do not depend
on the order of imports. `imports` and `claims` write the result, `merging` and `corrections` apply a person's
decisions, and `offers` remembers what `sync` has written. `watchlists` imports rows that only name a series,
which `naming` finds, and `labels` works out tags and ranks.
"""
