"""A calendar entry's revision number, which tells a calendar client to update it."""

from datetime import datetime
from typing import NamedTuple

EVENT_ENTRY = "event"  # the other entries are named after their field


class Revision(NamedTuple):
    number: int
    at: datetime
