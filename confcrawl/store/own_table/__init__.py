"""A directory's own table, which seeds the crawl and is written back to."""
