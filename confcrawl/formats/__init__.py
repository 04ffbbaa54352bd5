"""One module for each outside format, reading and writing."""
