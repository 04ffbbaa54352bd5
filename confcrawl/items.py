"""The one item that a spider yields for each edition, and that the pipelines fill in."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from confcrawl.extract.dates.marking import MarkedPage
from confcrawl.extract.labels.phrases import LabelledPage
from confcrawl.extract.pairing.statements import PairedPage
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.description import Description
from confcrawl.model.edition import Edition, Outcome, PageFailure
from confcrawl.model.layout import Layout
from confcrawl.model.memory import CachedReading, ReadingKey, SiteMemory
from confcrawl.model.schedule import Findings, Schedule
from confcrawl.model.systems import SiteLinks, SystemReading
from confcrawl.store.writing.dry_run import DryRunResult


class SiteReading(NamedTuple):
    schedule: Schedule
    findings: Findings
    outcome: Outcome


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
    memory: SiteMemory | None = None  # for the next visit
    reading_key: ReadingKey | None = None  # if this visit's reading may be kept in that memory
    recalled: CachedReading | None = (
        None  # the last visit's, if nothing has changed; there are then no `pages`
    )
    root_url: str = ""  # of the edition's folder, if there was a walk
    from_snapshots: bool = False  # so it tells nothing of the site as it is now
    row_key: str | None = None  # in a dry run, the edition's row in the directory's own table
    last_due: date | None = None  # the stored deadline of its last round
    site_links: SiteLinks = field(default_factory=SiteLinks)  # those that may lead to a submission system
    systems: list[SystemReading] = field(default_factory=list)  # what they said, last time or now

    vocabulary: Vocabulary | None = None  # of the site's languages
    marked: list[MarkedPage] = field(default_factory=list)
    labelled: list[LabelledPage] = field(default_factory=list)
    paired: list[PairedPage] = field(default_factory=list)
    schedule: Schedule = field(default_factory=Schedule)  # as read on this visit
    findings: Findings = field(default_factory=Findings)
    site_reading: SiteReading | None = None  # as it was before any system's dates were added
    description: Description | None = None
    stored: Schedule | None = None  # the directory's, after the upsert
    dry_run_result: DryRunResult | None = None  # in a dry run, what would have been written

    def __repr__(self) -> str:
        return f"<EditionItem {self.edition.id}>"
