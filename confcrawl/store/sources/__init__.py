"""The files and tables that list editions, and what follows from all that they say.

`entries` remembers what each source last said. `identity` and `series` decide which entries are one edition
and one series, and `consensus` and `doubts` what their dates come to; these four are pure, and do not depend
on the order of imports. `imports` and `claims` write the result, `merging` is a person's word on identity,
and `offers` remembers what `sync` has written.
"""
