"""Step 4: each date gets its label and its headings. Begin at `statements`.

- structure: the page's cards, rows and cells
- owners, headings: the phrase that a date belongs to, and what stands over it
- round_names: what a text calls a round
"""
