"""What the commands print: reports, explanations, tables and streams of records."""
