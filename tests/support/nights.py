"""One edition, night after night: real pages, extraction and database, without the cost of a crawl."""

from datetime import UTC, datetime, timedelta

from confcrawl import settings
from confcrawl.extract.plausibility import check_plausibility
from confcrawl.formats.records.changes import change_record, hold_record
from confcrawl.formats.records.editions import edition_record
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Edition, Outcome, PageFailure
from confcrawl.model.listing import Listing, Source
from confcrawl.store.crawls import memories, runs, snapshots
from confcrawl.store.reading import history, schedules
from confcrawl.store.sources.imports import import_sources
from confcrawl.store.writing import held, review
from confcrawl.store.writing.upsert import Visit, WriteRules, store_visit
from confcrawl.systems.checking import cross_check
from tests.support.reader import ORIGIN


class Nights:
    def __init__(self, database, reader, is_imported=False, edition_id="abc-2027"):
        self.database, self._reader = database, reader
        self.table = None
        self.now = datetime(2026, 11, 1, 2, tzinfo=UTC)
        self.edition = Edition(edition_id, "ABC", 2027, f"{ORIGIN}/")
        if not is_imported:
            listing = Listing(
                1, "ABC", 2027, self.edition.url, "" if edition_id == "abc-2027" else edition_id
            )
            database.run(import_sources, [Source("table", edition_id, "", [listing])], self.now)

    def look(
        self, pages, failing=(), gone=(), unfinished=(), min_confidence=settings.MIN_CONFIDENCE, system=None
    ):
        """Begin a run and read the pages, but store nothing yet. `system` is a SystemReading."""
        self.now += timedelta(days=1)
        self.run = self.database.run(runs.begin, "refresh", [self.edition], self.now)
        found = self._reader.resolution(pages)
        failures = [
            PageFailure(ORIGIN + path, Outcome.UNREACHABLE, "down", path in gone)
            for path in (*failing, *gone)
        ]
        failures += [PageFailure(ORIGIN + path, Outcome.PARTIAL, "half loaded") for path in unfinished]
        sure, findings = check_plausibility(found.schedule, min_confidence), found.findings
        if system:
            sure, findings = cross_check(sure, findings, [system], 2027, min_confidence, self.now.date())
        return Visit(
            self.run,
            self.edition.id,
            self.database.run(memories.begin_visit, self.edition.id)[0],
            Outcome.PARTIAL if unfinished else Outcome.READ,
            "",
            [snapshots.Snapshot.of(page.layout) for page in found.pages],
            failures,
            sure,
            findings,
        )

    def store(self, visit, most_rewrites=100):
        rules = WriteRules(most_rewrites, vocabulary.load().same_place, self.table)
        self.visit = self.database.run(store_visit, visit, rules, self.now).visit
        self.database.run(runs.finish, visit.run, runs.RunStatus.FINISHED, "", self.now)
        return self.changes(visit.run)

    def __call__(self, pages, most_rewrites=100, **options):
        """Returns that night's changes."""
        return self.store(self.look(pages, **options), most_rewrites)

    def changes(self, run=None):
        records = map(change_record, self.database.run(history.changes, history.ChangeSelection(run)))
        return [(record["field"], record["kind"], record["old"], record["new"]) for record in records]

    @property
    def record(self):
        return edition_record(self.edition, self.database.run(schedules.load, self.edition.id), self.now)

    def holds(self, status=held.HoldStatus.OPEN):
        queue = self.database.run(review.queue, status, self.now.date())
        return [hold_record(hold) for hold in queue if hold["edition_id"] == self.edition.id]

    def settle(self, verdict, holds=None):
        ids = [hold["id"] for hold in holds or self.holds()]
        return self.database.run(review.settle, ids, held.HoldStatus(verdict), self.now)
