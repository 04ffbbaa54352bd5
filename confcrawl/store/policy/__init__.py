"""The write policy: what a new reading does to the stored values. It is pure, with no SQL."""
