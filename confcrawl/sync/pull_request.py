"""What `sync` shows: a diff, or the text of a pull request."""

import difflib
from collections.abc import Iterator, Sequence

from confcrawl.reports import markdown
from confcrawl.sync.edit import FileEdit
from confcrawl.sync.planning import FilePlan
from confcrawl.text import printable

_NAMED_IN_THE_TITLE = 3


def diff(plan: FilePlan) -> str:
    name = printable(str(plan.file.path))
    old, new = (text.splitlines(keepends=True) for text in (plan.file.text, plan.text))
    lines = difflib.unified_diff(old, new, name, name)
    return "".join(
        line if line.endswith(("\n", "\r")) else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def pull_request(plans: Sequence[FilePlan]) -> str:
    by_edition: dict[tuple[str, str], list[FileEdit]] = {}
    for plan in plans:
        for edit in plan.edits:
            by_edition.setdefault((edit.edition.id, plan.file.path.name), []).append(edit)
    if not by_edition:
        return ""
    names = [*dict.fromkeys(_name(edits[0]) for edits in by_edition.values())]
    more = f" and {len(names) - _NAMED_IN_THE_TITLE} more" * (len(names) > _NAMED_IN_THE_TITLE)
    lines = [f"# Update {', '.join(names[:_NAMED_IN_THE_TITLE])}{more}"]
    for (_, file_name), edits in by_edition.items():
        title = markdown.link(_name(edits[0]), edits[0].edition.url)
        lines += ["", f"## {title} ({markdown.text(file_name)})", ""]
        lines += [line for edit in edits for line in _item(edit)]
        if cautions := dict.fromkeys(caution for edit in edits for caution in edit.cautions):
            lines += ["", "Please check:", "", *(f"- {markdown.text(caution)}" for caution in cautions)]
    return "".join(f"{line}\n" for line in lines)


def _name(edit: FileEdit) -> str:
    return markdown.text(f"{edit.edition.acronym} {edit.edition.year}")


def _item(edit: FileEdit) -> Iterator[str]:
    old = f"{markdown.text(edit.old)} → " * bool(edit.old)
    yield f"- {edit.subject.replace('_', '-').capitalize()}: {old}**{markdown.text(edit.new)}**"
    for number, proof in enumerate(edit.proofs):
        if number:
            yield "  >"
        yield f"  {markdown.quotation(proof.quote, proof.struck, proof.page)}"
