import argparse
import asyncio
import json
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scrapy.settings import BaseSettings

from confcrawl import clock
from confcrawl.commands.base import TABLE, BaseCommand, add_output_options, write_text
from confcrawl.commands.filters import add_filter_options, filters_from
from confcrawl.documents.jobs import Answer, Limits, ReadFailure, ReadJob
from confcrawl.documents.kinds import Unreadable, medium_of
from confcrawl.documents.workers import Workers
from confcrawl.errors import InputError
from confcrawl.formats.text_file import decode, plain_text
from confcrawl.model.draft import Draft
from confcrawl.model.layout import Medium
from confcrawl.reports.suggestions import advice_for_people, advice_record, advise
from confcrawl.reports.terminal import say
from confcrawl.store.reading.profiles import profiles
from confcrawl.suggestions.ranking import Ranking


class Command(BaseCommand):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            type=Path,
            metavar="FILE",
            help="a PDF, a DOCX, or an abstract and a .bib file; - for standard input",
        )
        parser.add_argument("--all", action="store_true", help="include series that have no open call")
        parser.add_argument("--limit", type=int, default=10, metavar="N", help="list at most N (default: 10)")
        add_filter_options(parser)
        add_output_options(parser, "json")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.limit < 1:
            raise InputError(f"--limit is {opts.limit}; it must be at least 1.")
        jobs, now = (
            [_job_for(path, self.settings.getint("DOWNLOAD_MAXSIZE")) for path in opts.files],
            clock.now(),
        )
        # The draft is read in a process of its own, while the database starts.
        with ThreadPoolExecutor() as pool:
            answers = pool.submit(asyncio.run, _ask(jobs, self.settings))
            with self.transaction(at_one_moment=True) as connection:
                ranking = Ranking(known := profiles(connection))
                draft = _combined(list(map(_draft_in, answers.result(), opts.files)))
                advice = advise(connection, ranking, draft, filters_from(opts), opts.all, opts.limit, now)
        as_json = json.dumps(advice_record(advice, now), ensure_ascii=False, indent=1) + "\n"
        write_text(advice_for_people(advice, now) if opts.format == TABLE else as_json, opts.output)
        if not known:
            say("The directory is empty. Fill it with `confcrawl import` first.")


def _job_for(path: Path, most_bytes: int) -> ReadJob:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            body = file.read(most_bytes + 1 if most_bytes else -1)
        if 0 < most_bytes < len(body):
            raise Unreadable(f"it is over {most_bytes // 2**20} MB (DOWNLOAD_MAXSIZE)")
        if (medium := medium_of(body, "", path.name)) not in (Medium.PDF, Medium.DOCX):
            medium, body = Medium.TEXT, plain_text(decode(body, path, "text")[0]).encode()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except Unreadable as reason:
        raise InputError(f"Cannot read {path}: {reason}.") from None
    return ReadJob(medium, body, is_a_draft=True)


async def _ask(jobs: Sequence[ReadJob], settings: BaseSettings) -> list[Answer]:
    most = map(settings.getint, ("DOCUMENT_MAX_MEMORY", "DOCUMENT_MAX_PAGES", "PAGE_MAX_WORDS"))
    workers = Workers(Limits(settings.getfloat("PAGE_TIMEOUT"), *most))
    try:
        return [await workers.ask(job) for job in jobs]
    finally:
        await workers.close()


def _draft_in(answer: Answer, path: Path) -> Draft:
    if isinstance(answer, ReadFailure):
        raise InputError(f"Cannot read {path}: {answer.reason}.")
    assert answer.draft
    return answer.draft


def _combined(parts: Sequence[Draft]) -> Draft:
    head = next((part for part in parts if part.title or part.abstract), parts[0])
    return Draft(
        head.title, head.authors, head.abstract, tuple(each for part in parts for each in part.references)
    )
