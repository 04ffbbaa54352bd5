"""What the crawler keeps for itself: runs, snapshots and caches."""
