"""Scrapy extensions, so that plain `scrapy crawl` records and reports runs as `confcrawl` does."""
