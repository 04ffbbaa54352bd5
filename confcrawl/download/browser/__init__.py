"""Rendering a fetched page in Chromium, to get its Layout."""
