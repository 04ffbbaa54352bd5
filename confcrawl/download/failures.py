"""Why a page could not be read, in a maintainer's words."""

import re
from http import HTTPStatus
from urllib.parse import quote, unquote, urlsplit

from scrapy import exceptions
from scrapy.core.downloader.handlers.http11 import TunnelError
from scrapy.http import Response

from confcrawl.errors import ConfcrawlError
from confcrawl.lexicon import vocabulary
from confcrawl.model.edition import Outcome, PageFailure
from confcrawl.text import terms

BOT_CHECK = "a bot check stands in front of it"
NO_SUCH_HOST = "no such host"
LOOKUP_FAILED = "its name could not be looked up just now (DNS)"

_OLD_TLS = re.compile(
    "unsupported protocol|protocol version|handshake failure|key too small|legacy renegotiation"
)


class PageError(exceptions.IgnoreRequest):
    """One page cannot be had. The crawl goes on."""

    def __init__(
        self,
        outcome: Outcome,
        reason: str,
        *,
        gone: bool = False,
        retry_after: float = 0.0,
        is_final: bool = False,
    ) -> None:
        """`is_final` if the same bytes would always fail in this way."""
        super().__init__(reason)
        self.outcome, self.reason, self.gone, self.retry_after = outcome, reason, gone, retry_after
        self.is_final = is_final


def status_error(status: int) -> PageError:
    try:
        reason = f"HTTP {status} {HTTPStatus(status).phrase}"
    except ValueError:
        reason = f"HTTP {status}"
    outcome = Outcome.BLOCKED if status in (401, 403, 429, 451) else Outcome.UNREACHABLE
    return PageError(outcome, reason, gone=status in (404, 410))


def refusal(response: Response) -> PageError:
    words = (
        terms(response.body[:50_000].decode(errors="replace")) if response.status in (403, 429, 503) else []
    )
    if vocabulary.load().bot_check.found(words):
        return PageError(Outcome.BLOCKED, BOT_CHECK)
    return status_error(response.status)


def check_proxy(answer: Response | Exception) -> None:
    """A fault of the proxy's would be blamed on every site in turn, so it ends the run."""
    if isinstance(answer, exceptions.CannotResolveHostError | exceptions.DownloadConnectionRefusedError):
        raise ConfcrawlError("The proxy in PROXY_URL cannot be reached.") from None
    refuses_tunnel = isinstance(answer, TunnelError) and "'status': 407" in str(answer)
    # That header goes one hop only, so no site can send it.
    if refuses_tunnel or (
        isinstance(answer, Response) and answer.status == 407 and "Proxy-Authenticate" in answer.headers
    ):
        raise ConfcrawlError(
            "The proxy in PROXY_URL wants another name or password, as in http://name:password@host:3128."
        ) from None


def describe(url: str, error: Exception) -> PageFailure:
    if isinstance(error, PageError):
        return PageFailure(url, error.outcome, error.reason, error.gone)
    text = str(error)
    if isinstance(error, exceptions.DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in text:
        return PageFailure(url, Outcome.UNREADABLE, "it is larger than DOWNLOAD_MAXSIZE")
    return PageFailure(url, Outcome.UNREACHABLE, _network_reason(error, text))


def skipped(failure: PageFailure) -> str:
    """For a visit's detail, where the site's other pages were read."""
    name = quote(unquote(urlsplit(failure.url).path.rpartition("/")[2]), safe=" ()")[-80:] or "a file"
    return f"skipped {name}: {failure.reason}"


def _network_reason(error: Exception, text: str) -> str:
    match error:
        case exceptions.CannotResolveHostError():  # the guard has only just found it
            return LOOKUP_FAILED
        case TunnelError():
            return "the proxy did not connect to it"
        case exceptions.DownloadConnectionRefusedError():
            return "the connection was refused"
        case exceptions.DownloadTimeoutError() | TimeoutError():
            return "no answer in time"
        case exceptions.ResponseDataLossError():
            return "the answer broke off"
        case exceptions.IgnoreRequest() if "redirections" in text:
            return "too many redirects"
        case exceptions.DownloadFailedError() if "certificate" in text.lower() or "Verification" in text:
            return "its TLS certificate is not valid; to read it anyway, list it in UNVERIFIED_HOSTS"
        case exceptions.DownloadFailedError() if _OLD_TLS.search(text):
            return "its server offers only outdated encryption; give its http:// address, if it has one"
        case exceptions.DownloadFailedError():
            return "the TLS handshake failed" if "SSL" in text else "the connection was lost"
    return f"{type(error).__name__}: {text[:200]}"
