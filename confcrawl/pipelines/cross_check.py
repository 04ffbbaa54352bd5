"""Combines the site's reading with what its submission system says."""

from typing import Any

from itemadapter import ItemAdapter

from confcrawl import clock
from confcrawl.component import Component
from confcrawl.items import SiteReading
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Outcome
from confcrawl.model.schedule import open_day
from confcrawl.systems.checking import cross_check
from confcrawl.systems.identity import own_systems

_WITHOUT_DATES = (Outcome.NO_DATES, Outcome.UNKNOWN_LANGUAGE)
_WITH_A_READING = (Outcome.READ, Outcome.MOVED, Outcome.PARTIAL, *_WITHOUT_DATES)


class CrossCheck(Component):
    """It is no `Stage`, since it also runs when the site is unchanged and its reading is recalled."""

    def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        edition, outcome = adapter["edition"], adapter["outcome"]
        if not (adapter["systems"] and edition.year and outcome in _WITH_A_READING):
            return item
        if own := own_systems(adapter["systems"], edition, adapter["site_links"], vocabulary.load()):
            site = SiteReading(adapter["schedule"], adapter["findings"], outcome)
            threshold, today = self._crawler.settings.getfloat("MIN_CONFIDENCE"), open_day(clock.now())
            sure, findings = cross_check(site.schedule, site.findings, own, edition.year, threshold, today)
            adapter.update(site_reading=site, schedule=sure, findings=findings)
            if sure.rounds and outcome in _WITHOUT_DATES:
                adapter["outcome"] = Outcome.READ
        return item
