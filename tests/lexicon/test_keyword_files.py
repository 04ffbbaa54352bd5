import re

import pytest

from confcrawl.errors import InputError
from confcrawl.extract.labels.scores import find_labels
from confcrawl.lexicon import glossary, vocabulary
from confcrawl.lexicon.keyword_files import language_files
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.text import terms


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    def forget():
        language_files.cache_clear()
        glossary.lists_of.cache_clear()

    def load(content, name="nl.toml"):
        (tmp_path / "keywords").mkdir()
        (tmp_path / "keywords" / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        forget()
        return Vocabulary(language_files().keys() & {name[:-5]})

    monkeypatch.setenv("CONFCRAWL_HOME", str(tmp_path))
    yield load
    forget()


def test_a_compound_weighs_as_its_parts_do(own_file):
    words = own_file('[meanings]\n"submission + deadline" = ["in(zend|(dien|lever))termijn(en|)"]')
    (english,) = find_labels(terms("abstract submission deadline"), vocabulary.load())
    for form in ("inzendtermijn", "inlevertermijnen"):
        (label,) = find_labels(terms(f"abstract {form}"), words)
        assert label[:2] == english[:2]
        assert not words.filler.found([form])


def test_a_language_that_dateparser_lacks_has_its_own_months(own_file):
    assert own_file("[dates]\nmonths = { blorp = 3 }".encode("utf-16"), "qq.toml").months["blorp"] == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[meanings]\nnotifcation = ["x"]', 'Did you mean "notification"?'),
        ('[meanings]\nnotification = "x"', "meanings.notification must be a list"),
        ('[words]\nfiler = ["x"]', 'is called "words.filer". Did you mean "filler"?'),
        ('notification = ["x"]', "Is the line [meanings] missing"),
        ('[meanings]\n"submission deadline" = ["x"]', 'write "submission + deadline"'),
        ('[labels.paper]\nx = "high"', "labels.paper.x must be a whole number"),
        ("[dates]\nmonths = { x = 13 }", "dates.months.x must be a whole number from 1 to 12"),
        ('[dates]\norder = "DYM"', 'dates.order must be "DMY"'),
        ('[times.zones]\nMoon = ["x"]', 'times.zones has "Moon", which is no zone'),
        ("words = 3", "words must be a table"),
        ('[words]\ndue = ["a|b)"]', "outside brackets"),
        (f'[words]\ndue = ["{"(a|b)" * 30}"]', "over 1000 forms"),
        ("[words]\ndue = [", "is not valid TOML"),
        ('[words]\ndue = ["vóór"]'.encode("cp1252"), "line 2, is not UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_place(own_file, content, message):
    with pytest.raises(InputError, match=f"nl.toml.*{re.escape(message)}"):
        own_file(content)


@pytest.mark.parametrize("name", ["my-words.toml", "nl.toml.txt"])
def test_a_file_must_be_named_for_its_language(own_file, name):
    with pytest.raises(InputError, match="must be named for its language"):
        own_file("", name)
