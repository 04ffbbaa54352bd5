"""iCalendar and Atom."""
