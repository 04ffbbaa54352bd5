"""How often a calendar entry has changed, by which a calendar knows to update it."""

from datetime import datetime
from typing import NamedTuple

EVENT_ENTRY = "event"  # the other entries are named after their field


class Revision(NamedTuple):
    number: int
    at: datetime
