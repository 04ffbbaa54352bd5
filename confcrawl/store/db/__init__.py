"""The connection, the private server, migrations and dumps."""
