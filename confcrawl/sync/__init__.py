"""`confcrawl sync`: the edits that bring a directory's files up to date. Start at `planning`."""
