"""For step 5: the candidates for the event's days, its place and its name.

- mentions, structured, banner_days: where days are printed
- days: how they bear on each other
- place_names, place, full_name
"""
