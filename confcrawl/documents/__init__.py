"""PDFs, Word files, plain text and pictures become Layouts.

The readers run in child processes (`workers`), within limits of time and memory.
"""
