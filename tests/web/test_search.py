"""Search, and topics as they reach exports and filters."""

import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.model.description import PageText
from confcrawl.store.db.database import Database
from confcrawl.store.reading import search
from confcrawl.store.reading.search_words import search_words, snippet

pytestmark = pytest.mark.xdist_group("shelf")


@pytest.fixture(scope="module")
def find(shelf):
    with Database(shelf.program.database_url, shelf.program.home) as database:
        yield lambda text: database.run(search.ranked, search.Query.parse(text), date(2026, 11, 2)).ids


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        *(
            (name, "lingo-2027 lingo-2026")
            for name in ("lingo", "LIN-GO", "lin", "lnigo", "ligo", "linngo", "limgo")
        ),
        *(
            (name, "lingo-2026")
            for name in ("Lingo 2026", "lingo26", "lingo 26", "LINGO'26", "lingo oslo", "lnigo oslo")
        ),
        *(
            (name, "siglog-2026")
            for name in ("log", "zurich", "ZÜRICH", "логика", "方法", "theory switzerland")
        ),
        ("2026", "lingo-2026 siglog-2026"),
        ("core-a*", "keys-2027"),
        ("cryptographic", "keys-2027"),  # only in a topic's name
        ("isogeny", "keys-2027"),  # only in the PDF
        ("nlp toolkit", "lingo-2027"),
        ("the translation of questions", "lingo-2027"),
        ("language models", "lingo-2027 keys-2027"),
        ("sponsorship", ""),  # only in the menu
        ("translation encryption", ""),
        ("kes", ""),
        ("the", ""),
        ("' & !:* \\", ""),
    ],
)
def test_what_a_search_finds_and_in_which_order(find, text, ids):
    assert find(text) == ids.split()


@given(st.text(max_size=60))
def test_any_text_can_be_searched_for(find, text):
    assert len(found := find(text.replace("\0", " "))) == len({*found})


@given(st.lists(st.text(max_size=80), min_size=1, max_size=9), st.data())
def test_a_snippet_is_a_piece_of_its_page_with_the_word_marked(lines, data):
    text = "\n".join([*lines, "Graph théorie"])
    word = data.draw(st.sampled_from(search_words(text)))
    found = snippet([PageText("a", ""), PageText("b", text)], [word])
    assert found.page == "b"
    assert found.text.strip("… ") in text.replace("\n", " · ")
    assert any(found.pieces[1::2])


def test_the_command_gives_the_passage_and_its_page(shelf):
    (record,) = shelf.program.records("search", "isogenies")
    assert "welcome work on isogenies" in record["snippet"]
    assert record["snippet_page"].endswith("/keys/cfp.pdf")
    shown = shelf.program("search", "lingo", "--limit", 1)
    assert shown.stdout.startswith("lingo-2027  International Conference on Natural Language Processing\n")
    assert "best 1 of 2" in shown.stderr
    assert [each["id"] for each in shelf.program.records("search", "lingo", "--upcoming")] == ["lingo-2027"]
    assert "at most 200" in shelf.program("search", "x" * 201, status=2).stderr


def test_topics_are_exported_and_filter_the_feeds(shelf):
    confcrawl = shelf.program
    topic = confcrawl.directory()["lingo-2027"]["topics"][0]
    assert (topic["name"], topic["field"]) == ("Natural Language Processing", "Computer Science")
    for name in (topic["id"], topic["name"].upper()):
        rows = list(
            csv.DictReader(io.StringIO(confcrawl("export", "--format", "csv", "--topic", name).stdout))
        )
        assert [(row["id"], row["topics"].split("; ")[0]) for row in rows] == [("lingo-2027", topic["name"])]
    assert len(confcrawl.records("export", "--topic", "computer science")) == 2
    assert len(confcrawl.records("changes", "--topic", "computer science")) == 1
    assert confcrawl.records("changes", "--topic", "Medicine") == []
    refusal = confcrawl("export", "--topic", "Computer Sceince", status=2).stderr
    assert "Did you mean 'Computer Science'" in refusal
