"""For step 5: a deadline's time of day and zone, as two scored decisions.

- notes: sentences that state a time for several deadlines, and which ones they mean
- own_words: what a deadline's own row, heading, tooltip and markup state
- options: one for each zone and each time, with the evidence that it is this deadline's
- timing: the decisions, and the value that they give
"""
