"""Step 1: words become lines (clusters), also where these were broken by hand (wrapping)."""
