"""Telling whether a page or a file has changed since the last visit."""
