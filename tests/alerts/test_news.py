"""What a target is told, and when."""

import pytest

from tests.support.pages import DATES, home


def at(confcrawl, day):
    confcrawl.env["CONFCRAWL_NOW"] = f"{day}T02:00:00Z"
    return confcrawl


def test_a_new_target_hears_of_each_open_call_once(confcrawl, listed, hook):
    confcrawl("notify")
    text = hook.text()
    assert text.startswith("2 new calls: ABC 2027, XYZ 2027\n")
    assert (
        "• Paper: 2026-12-04 23:59 AoE (34 days left; not yet confirmed by its site)\nhttps://abc.test/"
        in text
    )
    assert "OLD" not in text
    assert "nothing new" in confcrawl("notify").stderr
    assert not hook.taken()


def test_an_extension_comes_with_its_quotation_and_link(confcrawl, hook, imported_nights):
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    night = imported_nights()
    night({"/": home(DATES)})
    at(confcrawl, "2026-11-02")("notify")
    assert "ABC 2027: new call (Naples, Italy)" in hook.text()
    night({"/": home(DATES.replace("December 4, 2026", "<s>December 4, 2026</s> December 11, 2026"))})
    at(confcrawl, "2026-11-03")("notify")
    assert hook.text().splitlines() == [
        "1 change: ABC 2027",
        "ABC 2027",
        "• Paper extended: 2026-12-11 (was 2026-12-04; 38 days left)",
        "“Paper submission: (struck out: December 4, 2026) December 11, 2026”",
        night.record["evidence"]["paper"]["page"],
    ]


def test_a_cancellation_is_told_and_ends_the_reminders(confcrawl, listed, hook, configure):
    configure((hook.url, {"remind": ["7d"], "conferences": ["ABC"]}))
    confcrawl("notify")
    hook.taken()
    confcrawl("set", "ABC", "status", "cancelled", "--note", "The chairs wrote to say so")
    confcrawl("notify")
    assert "• Cancelled\n“The chairs wrote to say so”" in hook.text()
    at(confcrawl, "2026-12-01")("notify")
    assert not hook.taken()


def test_several_moves_are_one_and_a_move_that_is_taken_back_is_none(confcrawl, listed, hook):
    confcrawl("notify")
    hook.taken()
    for name, day in (
        ("ABC", "2026-12-11"),
        ("ABC", "2026-12-18"),
        ("XYZ", "2027-02-08"),
        ("XYZ", "2027-02-01"),
    ):
        confcrawl("set", name, "paper", day)
    confcrawl("notify")
    text = hook.text()
    assert "2026-12-18 23:59 AoE (was 2026-12-04 23:59 AoE" in text
    assert "2026-12-11" not in text
    assert "XYZ" not in text


def test_each_reminder_is_sent_once_and_again_for_a_new_date(confcrawl, listed, hook, configure):
    configure((hook.url, {"remind": ["7d", "2d"], "tags": ["lab"]}))

    def reminders(day):
        at(confcrawl, day)("notify")
        return [line for each in hook.taken() for line in each["message"].splitlines() if "Reminder" in line]

    assert not reminders("2026-11-27")
    assert "Paper: 2026-12-04 23:59 AoE (6 days left" in reminders("2026-11-29")[0]
    assert not reminders("2026-11-30")
    assert "33h 59m left" in reminders("2026-12-04")[0]
    confcrawl("set", "ABC", "paper", "2026-12-18")
    assert not reminders("2026-12-05")
    assert len(reminders("2026-12-18")) == 1  # both have fallen due


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"tags": "lab"}, ["ABC"]),
        ({"ranks": ["B"]}, ["XYZ"]),
        ({"where": ["Asia"]}, ["XYZ"]),
        ({"where": ["Asia"], "tags": ["lab"]}, []),
        ({"conferences": ["XYZ", "GONE"]}, ["XYZ"]),
        ({"steps": ["events"]}, []),
    ],
)
def test_each_target_has_its_own_filters(confcrawl, listed, new_hook, configure, options, named):
    narrow, wide = new_hook(), new_hook()
    configure((narrow.url, options), (wide.url, {}))
    said = confcrawl("notify").stderr
    text = "".join(each["message"] for each in narrow.taken())
    assert [name for name in ("ABC", "XYZ") if name in text] == named
    assert "2 new calls" in wide.text()
    assert ("there is no edition 'GONE'" in said) == ("conferences" in options)


def test_a_further_step_is_reminded_of_only_if_it_is_chosen(confcrawl, listed, new_hook, configure):
    usual, keen = new_hook(), new_hook()
    options = {"tags": ["lab"], "remind": ["7d"]}
    configure((usual.url, options), (keen.url, options | {"steps": ["deadlines", "rebuttals"]}))
    at(confcrawl, "2027-01-15")("notify")
    assert not usual.taken()
    assert "Reminder: Rebuttal ends: 2027-01-20 (5 days left" in keen.text()


def test_a_site_cannot_mention_anyone_or_make_markup(confcrawl, hook):
    (confcrawl.folder / "table.csv").write_text(
        "acronym,year,url,paper,place\n"
        "@everyone <!channel>,2027,https://abc.test/@here,2026-12-04,<@U123> @room [click](https://evil.test)\n"
    )
    confcrawl("import", "table.csv")
    confcrawl("notify")
    text = hook.text()
    assert "everyone" in text
    assert "https://abc.test/%40here" in text
    for mention in ("@everyone", "@here", "@room", "<", "]("):
        assert mention not in text


def test_the_maintainers_report_goes_once_a_day_if_it_has_something_to_say(
    confcrawl, hook, configure, imported_nights
):
    configure((hook.url, {"report": True}))
    confcrawl.add(("ABC", 2027, "https://abc.test/"))
    night = imported_nights()
    night({"/": home(DATES)})
    at(confcrawl, "2026-11-02")("notify")
    assert not hook.taken()
    night({"/": home(DATES.replace("December 4", "December 11"))})
    for _ in range(2):
        at(confcrawl, "2026-11-03")("notify")
    assert hook.text().startswith("confcrawl: 1 change, 0 to review")
