"""Everything that changes an edition: a visit, a person's edit, a review or an undo."""
