"""The searches that `confcrawl discover` makes."""
