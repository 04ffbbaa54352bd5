"""A digest of a page or a data file that stays the same while only its nonces and timestamps change.

What is left out here can change unnoticed until the next fresh render, so in doubt a thing stays in.
"""

import hashlib
import re
import time
from datetime import UTC, datetime

_FRESH_SECONDS = 2 * 24 * 3600  # allows for zones, and for a page cache

# A comment within a script may be code.
_SCRIPT_OR_COMMENT = re.compile(rb"<(?:(script)\b|!--)", re.IGNORECASE)
_SCRIPT_END = re.compile(rb"</script", re.IGNORECASE)
_TIMESTAMP = re.compile(rb"20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?")
_EPOCH = re.compile(rb"[12](?<![\w.].)\d{9}(?:\d{3}|\d{6}|\.\d+)?(?!\w)")
_SECRET = re.compile(
    rb"((?:nonce|token|csrf|xsrf|sess(?:ion)?_?id|viewstate|eventvalidation|build_id|request_?id|cfemail"
    rb"|email-protection)[\w-]{0,20}\\?[\"']?(?:\s*[:=#]\s*|\s+(?:id=\S+\s+)?(?:value|content)=)\\?[\"']?)"
    rb"([\w+/=.%-]{8,})",
    re.IGNORECASE,
)
_SECRET_HINTS = (
    b"nonce",
    b"token",
    b"srf",
    b"sess",
    b"viewstate",
    b"eventv",
    b"build_id",
    b"request",
    b"email",
)
# As uniqid() and md5() make them, for an element's id or a form's check. Never part of an address.
_RANDOM_ID = re.compile(rb"[\"'_#-][0-9a-f]{13,64}(?![\w./-])")
_LONGEST_ADDRESS = 300
_IN_ADDRESS = re.compile(rb"[/?][^\s\"'<>]*\Z")


def steady_digest(body: bytes) -> bytes:
    now = time.time()
    text = _without_comments(body)
    text = _TIMESTAMP.sub(lambda m: b"" if _is_a_clock(_seconds(m[0]), m[0][19:], now) else m[0], text)
    text = _EPOCH.sub(lambda m: b"" if _is_a_clock(int(m[0][:10]), m[0][10:], now) else m[0], text)
    text = _RANDOM_ID.sub(lambda match: match[0][:1] if _is_random_id(match) else match[0], text)
    return hashlib.sha256(_without_secrets(text)).digest()


def _without_comments(body: bytes) -> bytes:
    kept, done, at = [], 0, 0
    while opening := _SCRIPT_OR_COMMENT.search(body, at):
        if opening[1]:
            closing = _SCRIPT_END.search(body, opening.end())
            at = closing.end() if closing else len(body)
        elif (end := body.find(b"-->", opening.start() + 2)) >= 0:
            kept.append(body[done : opening.start()])
            done = at = end + 3
        else:
            break
    return b"".join([*kept, body[done:]])


def _without_secrets(text: bytes) -> bytes:
    lower, starts = text.lower(), set[int]()
    for hint in _SECRET_HINTS:
        starts.update(match.start() for match in re.finditer(hint, lower))
    kept, done = [], 0
    for start in sorted(starts):
        for at in range(max(start - 2, done), start + 1):  # as "srf" and "email" begin within their words
            if (match := _SECRET.match(text, at)) and _is_gibberish(match[2]):
                kept.append(text[done : match.end(1)])
                done = match.end()
                break
    return b"".join([*kept, text[done:]])


def _is_gibberish(value: bytes) -> bool:
    """Neither a word nor a date."""
    return not (value.isalpha() and value[1:].islower()) and not re.search(
        rb"(?<![0-9A-Za-z])20\d\d(?:[01]\d[0-3]\d)?(?![0-9A-Za-z])", value
    )


def _is_random_id(match: re.Match[bytes]) -> bool:
    before = match.string[max(match.start() - _LONGEST_ADDRESS, 0) : match.start() + 1]
    return not match[0][1:].isdigit() and not _IN_ADDRESS.search(before)


def _seconds(timestamp: bytes) -> int:
    try:
        return int(datetime.fromisoformat(timestamp[:19].decode()).replace(tzinfo=UTC).timestamp())
    except ValueError:
        return 0


def _is_a_clock(seconds: int, fraction: bytes, now: float) -> bool:
    """A time that a person chose, such as a countdown's 23:59:59, is round, however near it is."""
    is_round = seconds % 900 in (0, 840, 899) and fraction.strip(b".0") in (b"", b"999", b"999999")
    return abs(seconds - now) < _FRESH_SECONDS and not is_round
