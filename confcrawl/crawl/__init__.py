"""The visit to one site. `walk` chooses its pages, and `source` gets each in the cheapest way."""
