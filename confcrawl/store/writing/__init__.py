"""Everything that changes an edition: a visit, a person, a review or an undo."""
