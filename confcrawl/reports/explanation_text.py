"""Why each value was chosen over the other candidates, as records and as text."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from confcrawl.extract.deadlines.blocks import grouped
from confcrawl.extract.deadlines.estimates import Estimate
from confcrawl.extract.deadlines.options import DeadlineOption
from confcrawl.extract.deadlines.schedule import ChosenSchedule
from confcrawl.extract.linear_model import WORD, Features, Option, Verdict, Weights, rounded, score
from confcrawl.extract.resolve import Pick, Resolution
from confcrawl.extract.times.timing import SURE
from confcrawl.model.schedule import DEADLINES, NAME, PLACE, Field, Schedule
from confcrawl.text import printable

TRACKS = "tracks"

_MOST_FEATURES = 6
_MOST_CANDIDATES = 3
_MOST_BLOCKS = 8
_NO_RIVAL = 0.2  # a losing option is not shown if it is at most this likely to be that step
_ROUND_SECTIONS = ("rounds.", "together.")
_BASE_RATES = ("candidate", "another", *DEADLINES)


def explanation_records(found: Resolution, kept: Schedule, weights: Weights) -> Iterator[dict[str, Any]]:
    """Yield a record for each option and block. `kept` is the reading after the plausibility check."""
    proofs = [value.evidence for value in kept.values()] + [fact.evidence for fact in kept.facts.values()]
    kept_proofs = {(proof.quote, proof.page, proof.confidence) for proof in proofs}
    picks = {pick.option: pick for pick in found.working.picks}

    def record(title: str, option: Option, verdict: Verdict[Any]) -> dict[str, Any]:
        pick, features = picks.get(option), option.features | verdict.pair_features(option)
        is_kept = pick and (option.quote, option.page, pick.confidence) in kept_proofs
        return {
            "decision": title,
            "answers": {str(key): answer for key, answer in option.answers.items()},
            "result": "chosen" if is_kept else "unsure" if pick else "lost",
            "confidence": pick.confidence if pick else min(round(verdict.share(option), 3), 0.49),
            "score": round(score(features, weights), 2),
            "quote": option.quote,
            "page": option.page,
            "features": _weighed(features, weights),
            "reasons": list(_reasons(option, features, pick, weights)),
        }

    def records(*titles: str) -> Iterator[dict[str, Any]]:
        for title, verdict in found.working.verdicts.items():
            if title in titles:
                for option in sorted(verdict.decision.options, key=lambda o: o not in picks):
                    yield record(title, option, verdict)

    yield from records("event")
    for title, options in _by_round(found.working.deadlines) if found.working.deadlines else ():
        options.sort(key=lambda e: (DEADLINES.index(e[0].step), e[0] not in picks, -e[1].share(e[0])))
        yield from (record(title, option, verdict) for option, verdict in options)
    yield from _time_records(found, weights)
    yield from _block_records(found.working.estimates, weights)
    yield from records(PLACE, NAME)


def _by_round(
    schedule: ChosenSchedule,
) -> Iterator[tuple[str, list[tuple[DeadlineOption, Verdict[DeadlineOption]]]]]:
    """A paper deadline that lost is shown with the round that is nearest to it."""
    winners = [round_.paper for round_ in schedule.rounds if round_.paper]
    for n, round_ in enumerate(schedule.rounds, 1):
        papers = [
            paper
            for paper in schedule.papers.decision.options
            if min(winners, key=lambda winner: abs(winner.day - paper.day), default=None) is round_.paper
        ]
        options = [(option, round_.verdict) for option in round_.verdict.decision.options]
        yield f"round {n}" if winners[1:] else "deadlines", [(p, schedule.papers) for p in papers] + options


def _reasons(
    option: Option, features: Features, pick: Pick | None, weights: Weights
) -> Iterator[dict[str, Any]]:
    """Group an option's features by the question that they answer."""
    parts: list[tuple[str, float | None, Features]] = [("", None, features)]
    if isinstance(option, DeadlineOption):
        proof = option.proofs[0]
        step = max(proof.row.steps, key=lambda step: score(proof.row.steps[step], weights))
        step = step if {step, option.step} == {*DEADLINES[:2]} else option.step  # abstracts may be the papers
        of_round = {name: value for name, value in features.items() if name.startswith(_ROUND_SECTIONS)}
        parts = [
            ("this step", proof.steps[option.step], proof.row.steps[step]),
            ("main track", proof.main, proof.row.track),
            ("this edition", proof.current, proof.candidate.age if proof.current < 0.9 else {}),
            ("this round", None, of_round),
            ("this day", None, {name: value for name, value in features.items() if name not in of_round}),
        ]
    # the first is just the option's probability
    doubts = pick.doubts if pick and len(pick.doubts) > 1 else {}
    for about, chance, its in (*parts, ("confidence", None, doubts)):
        if its:
            yield {
                "about": about,
                "chance": chance and max(round(chance, 3), 0.001),
                "features": _weighed(its, weights),
            }


def _time_records(found: Resolution, weights: Weights) -> Iterator[dict[str, Any]]:
    for verdict in found.working.paper_times():
        for option in sorted(verdict.decision.options, key=verdict.share, reverse=True):
            share, features = verdict.share(option), _weighed(option.features, weights)
            yield {
                "decision": "time and zone",
                "answers": dict(option.answers),
                "result": "chosen" if share >= SURE else "unsure" if option in verdict.best else "lost",
                "confidence": rounded(share),
                "score": round(score(option.features, weights), 2),
                "quote": option.quote,
                "page": option.page,
                "features": features,
                "reasons": [{"about": "", "chance": None, "features": features}],
            }


def _block_records(estimates: Sequence[Estimate], weights: Weights) -> Iterator[dict[str, Any]]:
    """Yield a record for each block that has a deadline, most likely main track first."""
    rows = [each for each in estimates if max(each.steps[step] for step in DEADLINES) > 0.5]
    for block in sorted(grouped(rows, lambda each: each.row.block), key=lambda block: -block[0].main):
        row, main = max(block, key=lambda each: each.steps[Field.PAPER]).row, block[0].main
        statement, features = row.candidate.statement, _weighed(row.track, weights)
        names = [*reversed(statement.headings[:2]), *statement.qualifiers[:1]]
        yield {
            "decision": TRACKS,
            "answers": {"block": " > ".join(name[:60] for name in names if name) or "with no heading"},
            "result": "main" if main > 0.5 else "other",
            "confidence": min(round(main, 3), 0.999),
            "score": round(score(row.track, weights), 2),
            "quote": statement.quote(row.candidate.mark),
            "page": row.candidate.page,
            "features": features,
            "reasons": [{"about": "", "chance": None, "features": features}],
        }


def _weighed(features: Features, weights: Weights) -> dict[str, float]:
    worths = ((name, round(weights.get(name, 0) * value, 2)) for name, value in features.items())
    return dict(sorted((entry for entry in worths if entry[1]), key=lambda entry: -abs(entry[1])))


def closest(records: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each winner, and its best few rivals."""
    telling = (r for r in records if r["result"] != "lost" or (r["reasons"][0]["chance"] or 1) > _NO_RIVAL)
    for (decision, _), same in groupby(telling, key=lambda r: (r["decision"], next(iter(r["answers"])))):
        yield from islice(same, _MOST_BLOCKS if decision == TRACKS else _MOST_CANDIDATES)


def headline(record: dict[str, Any]) -> tuple[str, str]:
    """Return the field and the value as display text."""
    return "/".join(record["answers"]), " to ".join(dict.fromkeys(record["answers"].values()))


def reasons(record: dict[str, Any]) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Yield each group of features as a display title and its strongest features."""
    for reason in record["reasons"]:
        telling = [
            (_in_words(name), worth) for name, worth in reason["features"].items() if abs(worth) >= 0.1
        ]
        chance = "" if reason["chance"] is None else f" ({min(reason['chance'], 0.99):.2f})"
        if telling:
            yield f"{reason['about']}{chance}: " if reason["about"] else "", telling[:_MOST_FEATURES]


def _in_words(feature: str) -> str:
    name, is_learnt, words = feature.partition(".")[2].partition(WORD)
    if is_learnt:
        return f'"{words}" {"beside it" if name == "beside" else f"in the {name}"}'
    return "base rate" if name in _BASE_RATES else name.replace("_", " ")


def explanation_for_people(records: Sequence[dict[str, Any]]) -> str:
    lines, decision = [], ""
    for record in closest(records):
        if record["decision"] != decision:
            decision = record["decision"]
            lines += ["", decision.capitalize()]
        field, value = headline(record)
        lines += [
            f"  {record['result']:<7}{field} {value}  "
            f"({'main track' if decision == TRACKS else 'confidence'} {min(record['confidence'], 0.99):.2f}, "
            f"score {record['score']:+.1f})",
            f'         "{record["quote"]}"',
            f"         {record['page']}",
        ]
        for about, features in reasons(record):
            lines.append(f"         {about}" + ", ".join(f"{name} {worth:+.1f}" for name, worth in features))
    return "".join(f"{printable(line)}\n" for line in lines)
