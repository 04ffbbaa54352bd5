"""Small tools that know nothing of conferences' dates."""
