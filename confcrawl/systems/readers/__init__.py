"""A module for each submission system. Its subclass of `System` is found without being listed anywhere."""

import pkgutil
from functools import cache
from importlib import import_module

from confcrawl.systems.system import System


@cache
def all_systems() -> dict[str, System]:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {each.name: each() for each in System.__subclasses__()}


def system_at(url: str) -> System | None:
    """Return the system that the address alone gives away."""
    return next((each for each in all_systems().values() if each.is_at(url)), None)
