import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.plain_text import read_text
from tests.support.pages import USUAL, USUAL_EVENT, days_of

TOP = """[Apologies for multiple copies]

************************************************************
**                CALL FOR PAPERS: ABC 2027               **
**             June 23-26, 2027, Naples, Italy            **
************************************************************

"""
BODIES = {
    "spaces": """IMPORTANT DATES
---------------
  - Paper submission                December 4, 2026
  - Poster submission               January 8, 2027
  - Notification                    February 10, 2027
  - Camera-ready version            March 5, 2027
""",
    "dots": """Important dates:
Paper submission.................December 4, 2026
Notification . . . . . . . . . . February 10, 2027
Camera-ready version ........... March 5, 2027
""",
    "tabs, dates first": "4 Dec 2026\tPapers due\n10 Feb 2027\tNotification\n5 Mar 2027\tFinal versions due\n",
    "hard-wrapped": """We invite papers on the theory and the practice of sorting. All papers
must be submitted through the review system no later than December
4, 2026. Posters are welcome too, and have a call of their own. Authors
will be notified of the programme committee's decisions by February 10,
2027, and the camera-ready version of each accepted paper is due on 5
March 2027.
""",
    "a column for each track": """+----------------+------------------+-------------------+
|                | Posters          | Research papers   |
+----------------+------------------+-------------------+
| Submission     | January 8, 2027  | December 4, 2026  |
| Notification   | March 1, 2027    | February 10, 2027 |
| Camera-ready   | April 2, 2027    | March 5, 2027     |
+----------------+------------------+-------------------+
""",
    "a heading for each track": """== Workshop proposals ==

Submission:    October 2, 2026
Notification:  October 30, 2026

== Research papers ==

Submission:    ~~December 18, 2026~~ December 4, 2026
Notification:  February 10, 2027
Camera-ready:  March 5, 2027
""",
    "long entries": """* Deadline for the submission of all full research papers: 4 December 2026
* Notification of acceptance or rejection sent to authors: 10 February 2027
* Camera-ready versions due with the publisher at the latest: 5 March 2027
""",
}


def layout(text, charset=""):
    return read_text(text if isinstance(text, bytes) else text.encode(), charset, 10_000)


@pytest.mark.parametrize("name", BODIES)
def test_a_call_is_read(read, name):
    record = read(layout(TOP + BODIES[name]), acronym="", year=None)
    assert days_of(record) == USUAL | USUAL_EVENT
    assert (record["acronym"], record["year"]) == ("ABC", 2027)


def test_a_forwarded_mail(read):
    quoted = "".join(f"> {line}\r\n" for line in (TOP + BODIES["spaces"]).splitlines())
    mail = (
        "From: Ada <ada@example.org>\r\nDate: Mon, 5 Oct 2026 09:12:00 +0200\r\n"
        "Subject: =?utf-8?q?Fwd=3A_ABC_2027?=\r\nContent-Type: text/plain; charset=utf-8\r\n"
        "Content-Transfer-Encoding: quoted-printable\r\n\r\nOn Oct 1, 2026, at 10:00, Bo wrote:\r\n"
        + quoted.replace("February", "Feb=\r\nruary")
    )
    pages = layout(mail)
    assert pages.title == "Fwd: ABC 2027"
    assert "Oct" not in [word.text for word in pages.words]
    assert days_of(read(pages)) == USUAL | USUAL_EVENT


def test_a_reply_is_not_overruled_by_what_it_quotes(read):
    mail = "From: a@example.org\nSubject: Re: ABC 2027\n\nPapers are due on December 18, 2026.\n\n> Paper submission: December 4, 2026\n"
    assert read(layout(mail))["paper"] == "2026-12-18"


JAPANESE = "ABC 2027 論文募集のお知らせ\n\n皆様のご投稿をお待ちしております。\n投稿締切：2026年12月4日\n採否通知：2027年2月10日\n最終原稿：2027年3月5日\n"
RUSSIAN = "Конференция ABC 2027 приглашает к участию\n\nПодача статей: 4 декабря 2026\nУведомление авторов: 10 февраля 2027\nОкончательная версия: 5 марта 2027\n"
FRENCH = "ABC 2027\n\nSoumission : 4 décembre 2026\nNotification : 10 février 2027\nVersion définitive : 5 mars 2027\n"


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        (JAPANESE, "shift_jis", ""),
        (JAPANESE, "euc_jp", "euc-jp"),
        (JAPANESE, "iso2022_jp", "iso-2022-jp"),
        (RUSSIAN, "cp1251", ""),
        (RUSSIAN, "koi8_r", "koi8-r"),
        (RUSSIAN, "utf-16", ""),
        (FRENCH, "cp1252", ""),
    ],
    ids=lambda value: value if value.isascii() else "call",
)
def test_encodings(read, text, encoding, declared):
    assert days_of(read(layout(text.encode(encoding), f"text/plain; charset={declared}"))) == USUAL


@given(
    st.lists(
        st.sampled_from(
            [
                "\n",
                "\r",
                " ",
                "   ",
                "\t",
                "....",
                "|",
                "~~",
                "> ",
                "May",
                "5",
                "締切",
                "\x1b",
                "From: a\n",
                "To: b\n",
                "==",
            ]
        )
    )
)
def test_any_text_is_read_or_refused(pieces):
    try:
        pages = layout("".join(pieces))
    except Unreadable:
        return
    assert all(word.text.isprintable() and word.box.left < word.box.right for word in pages.words)
    assert all(block.parent < n for n, block in enumerate(pages.blocks))
