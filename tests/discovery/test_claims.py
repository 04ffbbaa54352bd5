import pytest

from confcrawl.discovery.claims import Names, self_description
from confcrawl.discovery.finds import HoldReason
from confcrawl.discovery.verdict import doubt_about
from confcrawl.extract.weights import load_weights
from tests.discovery.pages import TIDY
from tests.support.pages import page

WHEN = "<p>June 23-26, 2027, Naples, Italy<h3>Call for papers</h3><p>Paper submission: January 15, 2027"


@pytest.mark.parametrize(
    ("heading", "rest", "doubt"),
    [
        ("TDS 2027", "<p>Coming soon", HoldReason.NONE),
        ("TDS'27", WHEN, HoldReason.NONE),
        ("Welcome to TDS 2027", WHEN, HoldReason.NONE),
        (f"The 13th {TIDY}", WHEN, HoldReason.NONE),
        ("Tidy Systems 2027 (TDS2027)", WHEN, HoldReason.NONE),
        ("TDS 2027", f"<h2>Tropical Disease Surveillance</h2>{WHEN}", HoldReason.OTHER_NAME),
        ("TDS Conference 2027", WHEN, HoldReason.NONE),
        ("XYZ 2027", f"<h1>{TIDY}</h1>{WHEN}", HoldReason.UNCLEAR),
        ("TDS 2027", f"{WHEN}<p>Cancelled registrations are refunded.", HoldReason.NONE),
        ("TDS 2027 Workshop", WHEN, HoldReason.UNCLEAR),
        ("TDS Asia 2027", WHEN, HoldReason.UNCLEAR),
        ("TDS 2027", "<p>There will be no TDS in 2027.", HoldReason.CALLED_OFF),
        ("TDS 2027 Doctoral Symposium", WHEN, None),
        ("TDS Winter School 2027", WHEN, None),
        ("Call for bids to host TDS 2027", WHEN, None),
        ("Log In - TDS 2027", "<p>Username", None),
        ("TDS 2027", "<p>Sorry, we could not find the page.", None),
        ("TDS 2027", "<p>Die Seite wurde leider nicht gefunden.", None),
        ("TDS", "<h2>TDS 2027</h2><p>To be announced<h2>TDS 2026</h2><h2>TDS 2025</h2>", None),
        ("Wombats @ TDS 2027", WHEN, None),
        ("Workshop on Wombats, co-located with TDS 2027", WHEN, None),
        ("WXY 2027 - TDS 2027", WHEN, None),
        ("TDS 2026", "<p>June 23-26, 2026<p>TDS 2027 will be in Lima.", None),
        ("News of the department", "<p>Our paper was accepted at TDS 2027.", None),
    ],
)
def test_what_a_page_of_the_series_own_domain_counts_as(read, heading, rest, doubt):
    layout = read.layout(page(f"<h1>{heading}</h1>{rest}", heading))
    claim = self_description([layout], Names(["TDS"], [TIDY]), load_weights())
    assert doubt_about(claim, 2027, TIDY, is_trusted=True) == doubt
