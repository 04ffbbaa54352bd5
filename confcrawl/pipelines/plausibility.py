from itemadapter import ItemAdapter

from confcrawl.extract.plausibility import check_plausibility
from confcrawl.lexicon.keyword_files import language_files
from confcrawl.lexicon.languages import declared_language, is_unknown_language
from confcrawl.model.edition import Outcome
from confcrawl.model.layout import Layout
from confcrawl.pipelines.stage import Stage


class CheckPlausibility(Stage):
    def apply(self, item: ItemAdapter) -> None:
        schedule = check_plausibility(item["schedule"], self.settings.getfloat("MIN_CONFIDENCE"))
        has_news = any(schedule.values()) or schedule.status
        item.update(schedule=schedule, outcome=Outcome.READ if has_news else Outcome.NO_DATES)
        if not schedule.rounds and is_unknown_language(item["pages"], item["vocabulary"]):
            item.update(
                outcome=Outcome.READ if has_news else Outcome.UNKNOWN_LANGUAGE,
                detail=_advice(item["pages"][0]),
            )
        if unfinished := [failure for failure in item["failures"] if failure.outcome is Outcome.PARTIAL]:
            item.update(outcome=Outcome.PARTIAL, detail=f"{unfinished[0].url}: {unfinished[0].reason}")
        elif item["moved_to"] and item["outcome"] is Outcome.READ:
            item.update(outcome=Outcome.MOVED, detail=f"read at {item['moved_to']}")
        elif item["moved_to"]:
            item["detail"] = f"it now leads to {item['moved_to']}"


def _advice(entry: Layout) -> str:
    declared = declared_language(entry)
    language = f'"{declared}"' if declared.isalpha() and declared not in language_files() else "its language"
    return f"there is no keyword file for {language}, so its deadlines cannot be read"
