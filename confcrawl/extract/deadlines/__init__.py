"""For step 5: the candidates for each deadline, each a `reading`.

- meanings, years, wording: what one statement says
- lists, cycles, recurring: what its list adds
- linked: how far a linked document counts
- tracks, rounds, rivals: which readings compete, and how they bear on each other
- times: the winner's time and zone
- retractions: what the site takes back
"""
