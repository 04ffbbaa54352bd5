"""Failures that a user can act on. They are shown as their message, never as a traceback."""


class ConfcrawlError(Exception):
    """The work cannot go on: no browser, no database, a full disk."""

    exit_status = 1


class InputError(ConfcrawlError):
    """An argument, a setting or a file is wrong."""

    exit_status = 2
