"""Step 1: words are joined into lines (`clusters`), and hard-wrapped lines are rejoined (`wrapping`)."""
