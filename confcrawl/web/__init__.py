"""`confcrawl serve`, and the same public pages as a static site."""
