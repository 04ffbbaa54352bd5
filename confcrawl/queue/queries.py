"""The SQL that the queue's modules share."""

from confcrawl.store.db.queries import load_queries

SQL = load_queries(__file__)
