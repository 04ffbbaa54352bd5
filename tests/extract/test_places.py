"""The place: what only looks like it, and towns in their own scripts."""

import json

import pytest

from tests.support.pages import page

TOP = "<h1>ABC 2027: Conference on Abacus Computing</h1>"
NAPLES = f"{TOP}<p>23-26 June 2027, Naples, Italy"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("23-26 June 2027, University of Warwick, Coventry, UK", "Coventry, United Kingdom"),
        (
            "23-26 June 2027, Carnegie Mellon University, Pittsburgh, Pennsylvania",
            "Pittsburgh, United States",
        ),
        (
            "ABC takes place on 23-26 June 2027 at the University of London in Egham, UK.",
            "Egham, United Kingdom",
        ),
        ("23-26 June 2027<br>Washington University in St. Louis, Missouri", "St. Louis, United States"),
        ("23-26 June 2027<br>San Diego Convention Center", "San Diego, United States"),
        ("23-26 June 2027, Xi'an, China", "Xi'an, China"),
        ("23-26 June 2027<p>Organised by Ada Milton, University of Oslo", None),
    ],
)
def test_a_universitys_name_is_not_its_town(read, text, place):
    assert read(page(f"{TOP}<p>{text}", "ABC 2027"))["place"] == place


EVENT = {"@type": "Event", "name": "ABC 2027", "startDate": "2027-06-23", "location": "Lisbon, Portugal"}


@pytest.mark.parametrize(
    ("title", "head"),
    [
        ("ABC in Lisbon, Portugal", ""),
        ("ABC 2027", "<meta name=description content='ABC will be held in Lisbon, Portugal'>"),
        ("ABC | Lisbon, Portugal", f"<script type=application/ld+json>{json.dumps(EVENT)}</script>"),
    ],
)
def test_the_visible_text_outranks_metadata(read, title, head):
    assert read(page(head + NAPLES, title))["place"] == "Naples, Italy"
    assert read(page(head + TOP, title))["place"] == "Lisbon, Portugal"


@pytest.mark.parametrize(
    "sentence",
    [
        "The doctoral workshop will be held online.",
        "The PC meeting will be held virtually.",
        "The tutorials of ABC 2027 will take place online.",
        "The general assembly of the conference will be held online.",
        "ABC 2027 will not be held online.",
        "ABC 2027 will be held online for those who cannot travel.",
        "If need be, the conference will be held online.",
        "ABC 2028 will be held online.",
    ],
)
def test_something_else_that_is_online_does_not_move_the_event(read, sentence):
    assert read(page(f"{NAPLES}<p>{sentence}", "ABC 2027"))["place"] == "Naples, Italy"


@pytest.mark.parametrize(
    "sentence", ["ABC 2027 will be held online.", "The conference and its workshops will be held online."]
)
def test_the_whole_event_may_move_online(read, sentence):
    assert read(page(f"{NAPLES}<p>{sentence}", "ABC 2027"))["place"] == "Online"


@pytest.mark.parametrize(
    ("language", "text", "place"),
    [
        ("zh", "会议将于2027年6月23日至26日在成都召开。<p>主席：王明（南京大学）", "Chengdu (成都), China"),
        ("zh", "会议时间：2027年6月23日<p>会议地点：湖北省武汉市<p>以上均为北京时间", "Wuhan (武汉), China"),
        (
            "ja",
            "会期：2027年6月23日（水）<br>会場：市民ホール（仙台市）<p>委員長：佐藤（京都大学）",
            "Sendai (仙台), Japan",
        ),
        ("ko", "일시: 2027년 6월 23일<br>장소: 부산 컨벤션센터", "Busan (부산), South Korea"),
        ("ru", "23–26 июня 2027 г., г. Казань", "Kazan (Казань), Russia"),
        (
            "ru",
            "Конференция состоится 23–26 июня 2027 года в Новосибирске.",
            "Novosibirsk (Новосибирск), Russia",
        ),
    ],
)
def test_a_town_in_its_own_script(read, language, text, place):
    assert read(f"<html lang={language}><title>ABC 2027</title><h1>ABC 2027</h1><p>{text}")["place"] == place
