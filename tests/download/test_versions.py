"""When two answers count as the same."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.download.changes.steady import steady_digest
from confcrawl.download.changes.versions import version_of

NOW = int(time.time()) // 900 * 900 + 17
TODAY = datetime.fromtimestamp(NOW, UTC)


def is_same(template, one, other):
    return steady_digest(template.replace("@", str(one)).encode()) == steady_digest(
        template.replace("@", str(other)).encode()
    )


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("<p>x<!-- served in @ s --></p>", 0.31, 0.28),
        ('<script nonce="@">', "r4Nd+0m/aBcD==", "Zz9xQ1pLmN0o=="),
        ('{"ajax_nonce":"@"}', "3f9a1c07be", "0123456789"),
        ('{\\"csrfToken\\":\\"@\\"}', "k3J9sLq0ZpX1", "Qw8rT5yU2iOp"),
        ('<input type=hidden name="_token" value="@">', "k3J9sLq0ZpX1", "Qw8rT5yU2iOp"),
        ('<meta name="csrf-token" content="@">', "k3J9sLq0ZpX1", "Qw8rT5yU2iOp"),
        ('<input name="__VIEWSTATE" id="__VIEWSTATE" value="@">', "/wEPDwUKMTY1", "/wEPDwUKLTk4"),
        ('<a href="/cdn-cgi/l/email-protection#@" data-cfemail="@">', "a1c2c9c0c8d3", "57343f363e25"),
        ('<a href="dates.php?PHPSESSID=@">', "9fj3k2l1m0n8", "0a8s7d6f5g4h"),
        ('<div id="slider-@" class="view-dom-id-@">', "676d1a2b3c4d5", "676d1a2b9f0e1"),
        ('<script src="app.js?t=@">', NOW, NOW - 86401),
        ('{"now":@}', f"{NOW}123", f"{NOW - 17}456"),
        ('<meta name=generated content="@">', f"{TODAY:%FT%T}", f"{TODAY - timedelta(hours=9):%FT%T}"),
    ],
)
def test_nonces_and_clocks_are_no_change(template, one, other):
    assert is_same(template, one, other)


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("<td>December @, 2026", 4, 11),
        ("<script><!--\nshow('@')\n//--></script>", "Dec 4", "Dec 11"),
        ("<p>Due: @ May", "<!-- 4 --> 11", "4 <!-- 11 -->"),
        ("countdown('@')", f"{TODAY:%F} 23:59:59", f"{TODAY + timedelta(days=1):%F} 23:59:59"),
        ("countdown(@000)", NOW - 17, NOW - 17 + 86400),
        ("countdown(@)", NOW + 30 * 86400, NOW + 37 * 86400),
        ('<script src="/app-@.js">', "676d1a2b3c4d5e6f", "676d1a2b9f0e1a2b"),
        ('<script src="app.js?v=@">', "676d1a2b3c4d5e6f", "676d1a2b9f0e1a2b"),
        ('<a href="/page/call-@">', "676d1a2b3c4d5e6f", "676d1a2b9f0e1a2b"),
        ('<link href="site.css?ver=@">', NOW - 30 * 86400, NOW),
        ('{"token_deadline":"@"}', "2026-12-04", "2026-12-11"),
        ("<td>Token: @</td>", "December", "November"),
    ],
)
def test_whatever_could_move_a_date_is_a_change(template, one, other):
    assert not is_same(template, one, other)


@given(
    st.dates(),
    st.dates(),
    st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d.%m.%Y", "%Y%m%d"]),
    st.sampled_from(["<td>@</td>", '{"due":"@"}', "id-@", "<!-- -->@", "request_id: x @"]),
)
def test_two_days_never_give_one_digest(one, other, spelling, template):
    assert is_same(template, f"{one:{spelling}}", f"{other:{spelling}}") == (one == other)


def version(body=None, **headers):
    return version_of(
        "http://a.invalid/",
        "http://a.invalid/",
        200,
        {k.replace("_", "-"): v for k, v in headers.items()},
        body,
    )


def test_bodies_count_before_validators():
    assert version(etag='W/"abc-gzip"').is_same_as(version(b"x", etag='"abc"'))
    assert version(b"x", etag='"1"').is_same_as(version(b"x", etag='"2"'))
    assert not version(b"x", etag='"1"').is_same_as(version(b"y", etag='"1"'))
    assert not version(b"x").is_same_as(version())


def test_a_validator_that_cannot_be_trusted_or_sent_is_dropped():
    now, earlier = "Sun, 01 Nov 2026 02:00:00 GMT", "Sun, 01 Nov 2026 01:00:00 GMT"
    assert version(last_modified=earlier, date=now).has_validator
    assert not version(last_modified=now, date=now).has_validator
    assert not version(etag='"a"\r\nX: y').has_validator
