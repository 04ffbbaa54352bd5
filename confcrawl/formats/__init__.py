"""Files and feeds, read and written. Nothing here queries the database."""
