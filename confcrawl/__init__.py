"""Keeps a conference directory's deadlines right by reading each conference's own site."""

__version__ = "0.2.0"
