import json
from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.systems.readers import all_systems, system_at
from confcrawl.systems.system import SystemPage
from tests.support.systems import END_OF_4_DECEMBER_AOE, LOGIN, answer, hotcrp, indico, pretalx


def when(value):
    return f"{value.day} {value.time_of_day:%H:%M} {value.zone}" if value.time_of_day else value.text


def closings(system, text):
    return [(each.label, each.steps[0], when(each.value)) for each in answer(system, text).closings]


def test_hotcrp_gives_every_round_and_leaves_out_the_reviewers_deadlines():
    deadlines = {
        "Registration deadline": "2026-11-28T11:59:59Z",
        "Submission deadline": END_OF_4_DECEMBER_AOE,
        "fall submission deadline": "2027-04-01T17:00:00Z",
        "Review deadline": "2027-01-20T12:00:00Z",
    }
    assert answer("HotCRP", hotcrp(deadlines)).title == "ABC '27"
    assert closings("HotCRP", hotcrp(deadlines)) == [
        ("", "abstract", "2026-11-27 23:59 AoE"),
        ("", "paper", "2026-12-04 23:59 AoE"),
        ("fall", "paper", "2027-04-01 17:00 UTC"),
    ]


@pytest.mark.parametrize(
    ("sentence", "is_open", "expected"),
    [
        ("Submissions close on 2027-03-04 18:00 (Europe/Brussels), 2 months from now.", True, "18:00"),
        ("Einreichungen sind bis zum 04.03.2027 18:00 (Europe/Brussels) möglich.", True, "18:00"),
        ("This call closed on 2027-03-05 00:00 (Europe/Brussels).", False, "23:59"),
    ],
)
def test_pretalx_gives_its_closing_time(sentence, is_open, expected):
    assert closings("pretalx", pretalx(sentence, is_open)) == [
        ("", "paper", f"2027-03-04 {expected} Europe/Brussels")
    ]


def test_the_opening_of_a_call_is_no_deadline():
    assert closings("pretalx", pretalx("This call opens on 2027-03-04 18:00 (UTC).", is_open=False)) == []
    assert closings("Indico", indico("2026-11-01T00:00:00+00:00")) == []


def test_indico_gives_the_end_of_its_call_for_abstracts():
    page = indico("2026-11-01T00:00:00+00:00", "2027-02-10T22:59:00+00:00")
    assert answer("Indico", page).title == "ABC 2027"
    assert closings("Indico", page) == [("", "paper", "2027-02-10 23:59 Europe/Zurich")]


@pytest.mark.parametrize(("is_optional", "step"), [(False, "paper"), (True, "abstract")])
def test_openreview_gives_the_due_date_and_never_the_later_cut_off(is_optional, step):
    due = datetime(2026, 12, 5, 11, 59, tzinfo=UTC).timestamp() * 1000
    invitation = {
        "id": "ABC.org/2027/Conference/-/Submission",
        "duedate": due,
        "expdate": due + 3 * 86_400_000,
        "edit": {"note": {"content": {"pdf": {"value": {"param": {"optional": is_optional}}}}}},
    }
    text = json.dumps({"invitations": [invitation]})
    assert closings("OpenReview", text) == [("", step, "2026-12-04 23:59 AoE")]
    title, (closing,) = answer("OpenReview", text)
    assert (title, closing.only_confirms) == ("ABC 2027 Conference", is_optional)


def test_the_systems_with_ordinary_pages():
    easychair = (
        "<h1>ABC 2027: Conference on Things</h1><table><tr><td>Abstract registration deadline<td>November 27, 2026"
        "<tr><td>Submission deadline<td>December 4, 2026</table>"
    )
    assert closings("EasyChair", easychair) == [("", "abstract", "2026-11-27"), ("", "paper", "2026-12-04")]
    sessionize = (
        "<title>ABC 2027: Call for Speakers</title><p>Call closes in Central European Time (UTC+01:00)"
        '<span class="js-closedate" data-date="2026-12-04T22:59:00.0000000Z"></span>'
    )
    assert closings("Sessionize", sessionize) == [("", "paper", "2026-12-04 23:59 UTC+1")]
    papercall = (
        "<title>PaperCall.io - ABC 2027</title><p>CFP closes at <time>December 04, 2026 17:30 UTC</time>"
    )
    assert closings("PaperCall", papercall) == [("", "paper", "2026-12-04 17:30 UTC")]


@pytest.mark.parametrize("system", sorted(all_systems().keys() - {"OpenReview"}))
@pytest.mark.parametrize("text", [LOGIN, ""])
def test_a_login_wall_or_an_empty_page_is_no_answer(system, text):
    assert answer(system, text) is None


@pytest.mark.parametrize(
    ("link", "page"),
    [
        ("https://abc27.hotcrp.com/paper/new", "https://abc27.hotcrp.com/deadlines"),
        ("https://pretalx.com/abc27/submit/", "https://pretalx.com/abc27/cfp"),
        ("https://indico.example.org/event/12/overview", "https://indico.example.org/event/12/abstracts/"),
        ("https://easychair.org/conferences/?conf=abc2027", "https://easychair.org/cfp/abc2027"),
        (
            "https://openreview.net/group?id=ABC.org/2027/Conference",
            "https://api2.openreview.net/invitations?id=ABC.org/2027/Conference/-/Submission&expired=true",
        ),
    ],
)
def test_a_link_leads_to_the_public_page(link, page):
    assert system_at(link).public_page(link, None) == page


@pytest.mark.parametrize(
    "link", ["https://hotcrp.com/", "https://openreview.net/forum?id=x", "https://a.test/"]
)
def test_other_links_lead_to_no_system(link):
    assert system_at(link) is None


@given(
    st.integers(0, 2 * 366 * 24 * 4).map(
        lambda n: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=15 * n)
    ),
    st.sampled_from([0, 1, 60]),
    st.sampled_from(
        ["UTC", "AoE", "EST", "EDT", "CST", "IST", "Europe/Rome", "Pacific/Auckland", "nonsense"]
    ),
)
def test_a_closing_is_never_later_than_its_instant_in_any_zone(quarter, seconds_before, zone):
    moment = quarter - timedelta(seconds=seconds_before)
    value = SystemPage("", "").at(moment, zone, "words")
    assert timedelta(0) <= moment - value.instant <= timedelta(minutes=1)
    assert value.time_of_day != time(0)
