"""Finding editions that the directory lacks, as pure functions. The spider is spiders/discover.py."""
