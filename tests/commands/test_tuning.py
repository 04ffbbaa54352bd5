"""`explain`, `evaluate` and `train`, on a small crawled directory."""

import json
import tomllib

import pytest

from tests.support.pages import DATES, USUAL, USUAL_EVENT, home

RIVALS = DATES.replace("December 4", "<s>November 20, 2026</s> December 4").replace(
    "</ul>", "<li>Poster submission deadline: March 12, 2027 &lt;script&gt;alert(1)&lt;/script&gt;</ul>"
)
NAMES = ["ABC", "DEF", "GHI", "JKL", "MNO"]


def write_labels(confcrawl, labels):
    (confcrawl.folder / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels))


def test_explain_shows_the_winner_the_losers_and_why(confcrawl, serve):
    site = serve({"/": home(RIVALS.replace("December 4, 2026", "December 4, 2026, 23:59 AoE"))})
    confcrawl.add(("ABC", 2027, site.url))
    assert "confcrawl crawl abc-2027" in confcrawl("explain", "ABC", status=2).stderr
    confcrawl("crawl")

    record = confcrawl.directory()["abc-2027"]
    assert (record["paper_instant"], record["place"]) == ("2026-12-05T11:59:00Z", "Naples, Italy")
    assert ("poster", "2027-03-12") in [(entry["track"], entry["date"]) for entry in record["deadlines"]]
    text = confcrawl("explain", "ABC:2027").stdout
    assert text.index("paper 2026-12-04") < text.index("paper 2026-11-20")
    assert "replaced" in text
    picture = confcrawl("explain", "ABC", "--html").stdout
    assert "December" in picture
    assert "<script>alert" not in picture


def test_evaluate_counts_wrong_and_missing_dates_and_train_writes_usable_weights(confcrawl, serve):
    confcrawl.add(*((name, 2027, serve({"/": home(RIVALS, f"{name} 2027")}).url) for name in NAMES))
    confcrawl("crawl")
    labels = [{"acronym": name, "year": 2027, **USUAL, **USUAL_EVENT} for name in NAMES]
    labels[0] |= {"paper": "2026-12-05", "abstract": "2026-11-27"}
    write_labels(confcrawl, [*labels, {"acronym": "GONE", "year": 2027, "paper": None}])

    rows = {row["field"]: row for row in confcrawl.records("evaluate", "labels.jsonl")}
    assert (rows["paper"]["precision"], rows["abstract"]["recall"]) == (0.8, 0)
    assert (rows["all dates"]["stated"], rows["all dates"]["answered"]) == (26, 25)
    assert "GONE 2027 is not in the directory" in confcrawl("evaluate", "labels.jsonl", "--misses").stderr

    assert "fitted without its series" in confcrawl("train", "labels.jsonl", "-o", "own.toml").stdout
    assert tomllib.loads((confcrawl.folder / "own.toml").read_text())["deadline"]["replaced"] < 0
    confcrawl("reread", "-s", "WEIGHTS=own.toml")
    assert confcrawl.directory()["def-2027"]["paper"] == USUAL["paper"]

    write_labels(confcrawl, labels[:2])
    assert "at least 5 series" in confcrawl("train", "labels.jsonl", status=2).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"acronym": "ABC", "year": 2027, "paper": "4/12/2026"}', "write a day as 2026-12-04"),
        ('{"acronym": "ABC", "paper": null}', 'four-digit "year"'),
        ("acronym,year", "not a JSON object"),
    ],
)
def test_a_bad_label_is_named_by_its_line(confcrawl, line, message):
    (confcrawl.folder / "labels.jsonl").write_text(f"\n{line}\n")
    said = confcrawl("evaluate", "labels.jsonl", status=2).stderr
    assert said.startswith("labels.jsonl:2: ")
    assert message in said


def test_evaluate_counts_every_round_and_says_which_dates_were_candidates(confcrawl, serve):
    confcrawl.add(("ABC", 2027, serve({"/": home(f"{DATES}<p>Doors open: September 4, 2026")}).url))
    confcrawl("crawl")
    papers = ["2026-06-05", "2026-09-04", USUAL["paper"]]
    write_labels(confcrawl, [{"acronym": "ABC", "year": 2027, "rounds": [{"paper": day} for day in papers]}])
    row = next(row for row in confcrawl.records("evaluate", "labels.jsonl") if row["field"] == "paper")
    assert (row["precision"], row["recall"], row["ceiling"]) == pytest.approx((1, 1 / 3, 2 / 3))


def test_explain_says_why_a_block_is_the_main_tracks_and_which_round_it_is(confcrawl, serve):
    lists = {
        "Research track: round 1": "September 11",
        "Research track: round 2": "December 4",
        "Posters": "December 18",
    }
    body = "".join(
        f"<h3>{name}</h3><ul><li>Paper submission: {day}, 2026</ul>" for name, day in lists.items()
    )
    confcrawl.add(("ABC", 2027, serve({"/": home(body)}).url))
    confcrawl("crawl")
    records = confcrawl.records("explain", "ABC")
    blocks = {r["answers"]["block"].rpartition(" > ")[2]: r for r in records if r["decision"] == "tracks"}
    assert [blocks[name]["result"] for name in lists] == ["main", "main", "other"]
    assert blocks["Posters"]["features"]["track.other_track"] < 0
    second = next(r for r in records if (r["decision"], r["result"]) == ("round 2", "chosen"))
    reasons = {reason["about"]: reason["features"] for reason in second["reasons"]}
    assert reasons["main track"]["track.main_track"] > 0 < reasons["this round"]["rounds.named_differently"]
    assert "this round: " in confcrawl("explain", "ABC").stdout


def test_weights_of_the_first_release_are_refused_with_advice(confcrawl):
    (confcrawl.folder / "old.toml").write_text("[deadline]\nstrong_label = 2.4\n")
    confcrawl.add(("ABC", 2027, "https://abc.invalid/"))
    said = confcrawl("reread", "-s", "WEIGHTS=old.toml", status=2).stderr
    assert "old.toml has weights for another version" in said
    assert "confcrawl train" in said
