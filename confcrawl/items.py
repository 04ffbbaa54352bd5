"""The one item that a spider yields for each edition, and that the pipelines fill in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from confcrawl.extract.dates.marking import MarkedPage
from confcrawl.extract.labels.phrases import LabelledPage
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.description import Description
from confcrawl.model.edition import Edition, Outcome, PageFailure
from confcrawl.model.layout import Layout
from confcrawl.model.memory import Reading, SiteMemory
from confcrawl.model.schedule import Findings, Schedule
from confcrawl.model.version import Version
from confcrawl.store.rehearsal import Rehearsal

Remember = Callable[["EditionItem", Schedule], SiteMemory]


@dataclass(repr=False, eq=False)
class EditionItem:
    edition: Edition
    pages: list[Layout] = field(default_factory=list)  # the entry page first
    failures: list[PageFailure] = field(default_factory=list)
    outcome: Outcome | None = None  # set as soon as it is known; later stages then have nothing to do
    detail: str = ""
    moved_to: str = ""  # where the edition's URL led, if that is another site
    retry_after: float = 0.0  # seconds for which its host asks to be left alone
    began: datetime | None = None  # by the database's clock, which orders the visits of overlapping runs
    remember: Remember | None = None  # makes the site's memory, once the reading is known
    recalled: Reading | None = None  # the last visit's, if nothing has changed; there are then no `pages`
    root_url: str = ""  # of the edition's folder, if there was a walk
    banners: list[Version] = field(default_factory=list)  # those that were fetched
    is_repeatable: bool = True  # false if the same site might read otherwise next time

    vocabulary: Vocabulary | None = None  # of the site's languages
    marked: list[MarkedPage] = field(default_factory=list)
    labelled: list[LabelledPage] = field(default_factory=list)
    paired: list[PairedPage] = field(default_factory=list)
    schedule: Schedule = field(default_factory=Schedule)  # as read on this visit
    findings: Findings = field(default_factory=Findings)
    description: Description | None = None
    stored: Schedule | None = None  # the directory's, after the upsert
    rehearsal: Rehearsal | None = None  # in a dry run, what would have been written

    def __repr__(self) -> str:
        return f"<EditionItem {self.edition.id}>"
