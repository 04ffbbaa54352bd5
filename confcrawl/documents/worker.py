"""The child process that opens strangers' files, so that none can crash, hang or swell the crawl."""

import resource
import signal
import sys
from contextlib import suppress

import msgspec

from confcrawl.concurrency.timeouts import MOST_STRETCH
from confcrawl.documents.jobs import LENGTH, Answer, Limits, ReadFailure, ReadJob, ReadResult
from confcrawl.documents.kinds import Unreadable
from confcrawl.model.layout import Medium

_GRACE = 5  # seconds after which it ends itself, should the crawl have been killed


def main() -> None:
    limits = msgspec.json.decode(sys.argv[1], type=Limits)
    with suppress(ValueError, OSError):  # a stricter limit stands
        resource.setrlimit(resource.RLIMIT_AS, (limits.memory, limits.memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    given, taken = sys.stdin.buffer, sys.stdout.buffer
    while header := given.read(LENGTH.size):
        job = msgspec.msgpack.decode(given.read(*LENGTH.unpack(header)), type=ReadJob)
        signal.alarm(round(limits.seconds * MOST_STRETCH) + _GRACE)
        message = msgspec.msgpack.encode(answer(job, limits))
        signal.alarm(0)
        taken.write(LENGTH.pack(len(message)) + message)
        taken.flush()


def answer(job: ReadJob, limits: Limits) -> Answer:
    try:
        return _read(job, limits)
    except Unreadable as reason:
        return ReadFailure(str(reason), is_final=True)
    except ChildProcessError as reason:
        return ReadFailure(str(reason), is_final=False)
    except MemoryError:
        return ReadFailure(f"it needs over {limits.memory // 2**20} MB (DOCUMENT_MAX_MEMORY)", is_final=False)
    except Exception as error:
        return ReadFailure(f"it could not be read ({type(error).__name__})", is_final=False)


def _read(job: ReadJob, limits: Limits) -> ReadResult:
    # Each reader's library is loaded only when it is needed.
    if job.is_a_draft:
        from confcrawl.documents.draft.reader import read_draft

        return ReadResult(draft=read_draft(job.medium, job.body, limits.pages, limits.words))
    match job.medium:
        case Medium.PDF:
            from confcrawl.documents.pdf.reader import read_pdf

            return ReadResult(read_pdf(job.body, limits.pages, limits.words))
        case Medium.DOCX:
            from confcrawl.documents.word_file import word_file_as_html

            return ReadResult(html=word_file_as_html(job.body))
        case Medium.BANNER:
            from confcrawl.documents.picture import read_picture

            return ReadResult(read_picture(job.body, job.tesseract, job.languages))
    from confcrawl.documents.plain_text import read_text

    return ReadResult(read_text(job.body, job.content_type, limits.words))


if __name__ == "__main__":
    main()
