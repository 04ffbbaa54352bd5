"""Queries that change nothing: editions, schedules, history and search."""
