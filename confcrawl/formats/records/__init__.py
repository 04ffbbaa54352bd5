"""Editions, changes and runs as JSON and CSV."""
