"""Output that spans several batches is the same as output that fits in one."""

import pytest

from confcrawl.formats import spool
from confcrawl.store.reading import history


@pytest.fixture
def changed(confcrawl):
    confcrawl.add(*((name, year, f"https://{name}.test/{year}") for name in "CAB" for year in (2027, 2028)))
    for name, day in zip("BACBCAB", (11, 4, 4, 18, 9, 25, 20), strict=True):
        confcrawl("set", f"{name}:2027", "paper", f"2026-12-{day:02}", "--note", "é" * day)


def shrink_batches(monkeypatch):
    monkeypatch.setattr(spool, "_BATCH", 2)
    monkeypatch.setattr(history, "_BATCH", 2)


def test_a_spool_sorts_by_key_and_keeps_the_order_of_equals(monkeypatch):
    shrink_batches(monkeypatch)
    words, spooled = ["pear", "fig", "plum", "apple", "date", "nut", "lime"], spool.Spool()
    for word in words:
        spooled.add(word, key=len(word))
    assert list(spooled) == sorted(words, key=len)


@pytest.mark.usefixtures("changed")
def test_the_size_of_a_batch_does_not_show(confcrawl, monkeypatch):
    commands = [
        *(("export", "--format", name) for name in ("table", "ccfddl")),
        *(("changes", "--since", "1d", "--format", name) for name in ("table", "atom", "markdown")),
    ]
    whole = [confcrawl(*command).stdout for command in commands]
    shrink_batches(monkeypatch)
    assert [confcrawl(*command).stdout for command in commands] == whole


@pytest.mark.usefixtures("changed")
def test_a_consumer_has_had_every_batch_or_none(confcrawl, monkeypatch):
    shrink_batches(monkeypatch)
    (confcrawl.folder / "new.jsonl").write_text("the last good one")
    stream = history.stream

    def interrupted(*arguments):
        for number, entry in enumerate(stream(*arguments)):
            if number == 5:
                raise KeyboardInterrupt
            yield entry

    with monkeypatch.context() as patch:
        patch.setattr(history, "stream", interrupted)
        confcrawl("changes", "--consumer", "mailer", "-o", "new.jsonl", status=1)
    assert [path.read_text() for path in confcrawl.folder.glob("*new.jsonl*")] == ["the last good one"]
    assert len(confcrawl.records("changes", "--consumer", "mailer")) == 7
    assert confcrawl.records("changes", "--consumer", "mailer") == []
