"""URLs, domains and IP addresses. Nothing here opens a connection."""
