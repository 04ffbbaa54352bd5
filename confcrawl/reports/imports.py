"""What an import did, or would do, in words."""

from collections.abc import Iterator, Sequence

from confcrawl.model.listing import TABLE, Source
from confcrawl.model.schedule import Value
from confcrawl.store.policy.comparison import AnyValue
from confcrawl.store.sources.imports import ImportReport
from confcrawl.text import count, printable

_MOST_NAMED = 50


def problems(source: Source, report: ImportReport) -> Iterator[str]:
    if source.guessed_encoding:
        yield (
            f"{source.shown_as}: it is not UTF-8, and was read as {source.guessed_encoding}. "
            "If its accents come out wrong, import it again with --encoding NAME."
        )
    if ignored := source.ignored_columns:
        names = ", ".join(repr(name[:40]) for name in ignored[:_MOST_NAMED])
        yield f"{source.shown_as}: ignored {count(len(ignored), 'column')}: {names}."
    for remark in sorted([*source.refused, *report.refused]):
        yield f"{source.shown_as}:{remark.line}: not imported: {remark.message}"
    for remark in sorted([*source.dropped, *source.notes, *report.notes]):
        yield f"{source.shown_as}:{remark.line}: {remark.message}"
    if report.left:
        more = f" and {len(report.left) - _MOST_NAMED} more" * (len(report.left) > _MOST_NAMED)
        yield (
            f"{source.shown_as}: no longer listed, but kept: {', '.join(report.left[:_MOST_NAMED])}{more}. "
            "`confcrawl remove ID...` takes an edition out."
        )


def summary(path: str, results: Sequence[tuple[Source, ImportReport]]) -> str:
    reports = [report for _, report in results]
    formats = ", ".join(sorted({source.format for source, _ in results} - {TABLE}))
    matched = sum(len(report.matched) for report in reports)
    refused = sum(len(source.refused) + len(report.refused) for source, report in results)
    removed = sum(len(report.removed) for report in reports)
    followed = sum(len(report.followed) for report in reports)
    parts = [
        f"{count(sum(len(report.added) for report in reports), 'edition')} added",
        f"{sum(len(report.updated) for report in reports)} updated",
        f"{sum(report.unchanged for report in reports)} unchanged",
        f"{followed} series followed" * bool(followed),
        f"{matched} known from other sources" * bool(matched),
        f"{removed} left out, as you have removed them" * bool(removed),
        f"{refused} not imported" * bool(refused),
    ]
    return f"{path}{f' ({formats})' * bool(formats)}: {', '.join(filter(None, parts))}."


def dry_run_text(source: Source, report: ImportReport) -> str:
    actions = {line: f"add {report.editions[line]}" for line in report.added}
    actions |= {line: f"join {report.editions[line]}" for line in report.matched}
    actions |= {line: f"follow the series of {key}" for line, key in report.followed.items()}
    for line, differences in report.updated.items():
        moves = "; ".join(
            f"{each.field} {in_words(each.old)} -> {in_words(each.new)}" for each in differences
        )
        actions[line] = f"update {report.editions[line]}" + f": {moves}" * bool(moves)
    return "".join(printable(f"{source.shown_as}:{line}: {actions[line]}") + "\n" for line in sorted(actions))


def in_words(value: AnyValue | None) -> str:
    if not isinstance(value, Value):
        return value.text if value else "nothing"
    clock = f"{value.time_of_day:%H:%M}" if value.time_of_day else ""
    return " ".join(filter(None, (value.text, clock, value.zone)))
