"""A PDF's words with their boxes, in reading order. Start at `reader`."""
