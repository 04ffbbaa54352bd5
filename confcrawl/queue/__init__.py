"""One run shared among several machines, through procrastinate's tables. See docs/reference/workers.md.

Only this package imports procrastinate, which is an optional extra.
"""

from importlib.util import find_spec

from scrapy.settings import BaseSettings

from confcrawl.errors import ConfcrawlError, InputError


def check_usable(settings: BaseSettings) -> None:
    """To be called before any module of this package is imported."""
    if settings.getbool("DRY_RUN"):
        raise InputError("A dry run cannot use the queue, since workers report through the database.")
    if not find_spec("procrastinate"):
        raise ConfcrawlError(
            "The queue needs the extra confcrawl[queue]: run `pip install 'procrastinate>=3.10,<4'`."
        )
