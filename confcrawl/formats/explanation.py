"""Why each value was chosen and what lost, as a record and as text."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from confcrawl.base.text import printable
from confcrawl.extract.linear_model import Candidate, Features, Verdict, Weights, score
from confcrawl.extract.resolve import Resolution
from confcrawl.model.schedule import Schedule

_MOST_FEATURES = 8
_MOST_CANDIDATES = 3


def explanation_records(found: Resolution, kept: Schedule, weights: Weights) -> Iterator[dict[str, Any]]:
    """One for each candidate. `kept` is what is left of the reading after the plausibility check."""
    proofs = [value.evidence for value in kept.values()] + [fact.evidence for fact in kept.facts.values()]
    for title, verdict in found.verdicts.items():
        for options in verdict.decision.options:
            for candidate in sorted(options, key=lambda option: not _won(option, verdict)):
                confidence = verdict.confidence(candidate)
                is_kept = any(
                    (p.quote, p.page, p.confidence) == (candidate.quote, candidate.page, confidence)
                    for p in proofs
                )
                features = _with_neighbours(candidate, verdict)
                yield {
                    "decision": title,
                    "answers": {str(key): answer for key, answer in candidate.answers.items()},
                    "result": ("chosen" if is_kept else "unsure") if _won(candidate, verdict) else "lost",
                    "confidence": confidence,
                    "score": round(score(features, weights), 2),
                    "quote": candidate.quote,
                    "page": candidate.page,
                    "features": {
                        name: round(weights[name] * value, 2)
                        for name, value in sorted(
                            features.items(), key=lambda entry: -abs(weights[entry[0]] * entry[1])
                        )
                    },
                }


def _won(candidate: Candidate, verdict: Verdict[Any]) -> bool:
    return any(candidate is winner for winner in verdict.best)


def _with_neighbours(candidate: Candidate, verdict: Verdict[Any]) -> Features:
    """Its own features, and those that it has together with the winners of the other fields."""
    features, fields = dict(candidate.features), verdict.decision.options
    position = {id(option): n for n, options in enumerate(fields) for option in options}
    for winner in verdict.best:
        if position[id(winner)] != position[id(candidate)]:
            pair = sorted((winner, candidate), key=lambda option: position[id(option)])
            for name, value in verdict.decision.together(*pair).items():
                features[name] = features.get(name, 0) + value
    return features


def closest(records: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each winner, and its best few rivals."""
    for _, same in groupby(records, key=lambda record: (record["decision"], next(iter(record["answers"])))):
        yield from islice(same, _MOST_CANDIDATES)


def headline(record: dict[str, Any]) -> tuple[str, str]:
    """The field and the value, for people."""
    return "/".join(record["answers"]), " to ".join(dict.fromkeys(record["answers"].values()))


def reasons(record: dict[str, Any]) -> list[tuple[str, float]]:
    telling = [(name, worth) for name, worth in record["features"].items() if abs(worth) >= 0.05]
    return [(_in_words(name), worth) for name, worth in telling[:_MOST_FEATURES]]


def _in_words(feature: str) -> str:
    name = feature.partition(".")[2]
    is_base_rate = name in ("candidate", "abstract", "paper", "notification", "camera_ready")
    return "base rate" if is_base_rate else name.replace("_", " ")


def explanation_for_people(records: Sequence[dict[str, Any]]) -> str:
    lines, decision = [], ""
    for record in closest(records):
        if record["decision"] != decision:
            decision = record["decision"]
            lines += ["", decision.capitalize()]
        field, value = headline(record)
        lines += [
            f"  {record['result']:<7}{field} {value}  "
            f"(confidence {min(record['confidence'], 0.99):.2f}, score {record['score']:+.1f})",
            f'         "{record["quote"]}"',
            f"         {record['page']}",
            "         " + ", ".join(f"{name} {worth:+.1f}" for name, worth in reasons(record)),
        ]
    return "".join(f"{printable(line)}\n" for line in lines)
