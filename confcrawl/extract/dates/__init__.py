"""Step 2: dates and periods are marked. Begin at `marking`.

- parts, formats, reader: words become classes, runs of classes fit formats, and the best fits are read
- tiles: a date that is set on several lines
- clock_time: a time of day and its zone
"""
