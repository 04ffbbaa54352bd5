"""Which readings are the main track's deadlines, and which are kept under other names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from confcrawl.extract.deadlines.reading import Reading
from confcrawl.extract.linear_model import Weights, score
from confcrawl.extract.subject.site import Site
from confcrawl.model.schedule import DEADLINES, Field

_ABOUT_THE_TRACK = ("deadline.other_track", "deadline.other_track_page")


def by_other_track(readings: Sequence[Reading]) -> dict[str, list[Reading]]:
    """Copies, for which being of that track is no longer a fault."""
    tracks: dict[str, list[Reading]] = defaultdict(list)
    for reading in readings:
        if reading.step in DEADLINES and (reading.has("other_track") or reading.has("other_track_page")):
            features = {
                name: value for name, value in reading.features.items() if name not in _ABOUT_THE_TRACK
            }
            track = reading.context.track if reading.has("other_track") else reading.context.page_track
            tracks[track].append(replace(reading, features=features, lists=set(reading.lists)))
    return tracks


def abstracts_as_papers(readings: list[Reading], site: Site, weights: Weights) -> list[Reading]:
    """An event that selects on abstracts alone has that deadline as its paper deadline."""

    def credible(name: Field) -> list[Reading]:
        return [
            reading for reading in readings if reading.step == name and score(reading.features, weights) > 0
        ]

    abstracts, papers, notifications = map(credible, (Field.ABSTRACT, Field.PAPER, Field.NOTIFICATION))
    paper_to_come = any(
        statement.kind == Field.PAPER
        and not statement.is_prose
        and not any(mark.first for mark in statement.dates)
        for page in site.pages
        for statement in page.statements
    )
    papers = [paper for paper in papers if not paper.has("deadline_for_something_else")]
    if not abstracts or paper_to_come:
        return readings
    notifications = [reading for reading in notifications if not reading.has("after_the_event")]
    last_abstract = max(reading.day for reading in abstracts)
    in_their_lists = {where for reading in abstracts for where in reading.lists}
    decisions = [r.day for r in notifications if r.day > last_abstract and r.lists & in_their_lists]
    decided = max(decisions, default=None)  # after a decision on the abstracts, papers may get their own
    # A sentence that says "submit by" that same day is about the abstracts too.
    is_only_told = all(reading.has("in_prose") for reading in abstracts)
    echoes = [
        paper
        for paper in papers
        if paper.day == last_abstract and (is_only_told or not paper.has("list_has_other_deadlines"))
    ]
    if is_only_told and echoes:
        papers = echoes
    if any(paper not in echoes and (decided is None or paper.day < decided) for paper in papers):
        return readings
    # Full papers that are due after the decision are the final versions, or a journal's.
    late = set(papers) - set(echoes)
    if not credible(Field.CAMERA_READY):
        for paper in [
            paper for paper in late if paper.lists & in_their_lists and not paper.has("after_the_event")
        ]:
            paper.step = Field.CAMERA_READY
            paper.note(relabelled=True)
            late.remove(paper)
    kept = [reading for reading in readings if reading not in late]
    for reading in kept:
        if reading.step == Field.ABSTRACT:
            reading.step = Field.PAPER
    return kept
