"""For step 5: the deadlines. All objects here are immutable.

What the pages say. No feature of these reads a weight:

- candidates: each printed date, with its `wording`, `meanings` and `years`; `recurring` adds monthly ones
- blocks: the candidates that have one track and one round
- steps, tracks: the features of a candidate's step, and of its block's track

What the model makes of it:

- estimates: how likely each step is, and whether the block is the main track's and this edition's
- options: one for each step and day, with what the whole site says for and against it
- rounds: which paper deadlines are rounds, and which other deadlines belong to each
- schedule: the best whole schedule

`retractions` finds what the site takes back.
"""
