"""A calendar entry's revision number, which tells a calendar client to update it."""

from datetime import datetime
from typing import NamedTuple


class Revision(NamedTuple):
    number: int
    at: datetime
