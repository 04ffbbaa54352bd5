"""Pages that answer, but are not the site: bot checks, parked domains, errors and blanks."""

from confcrawl.download.failures import BOT_CHECK, PageError
from confcrawl.lexicon.vocabulary import Vocabulary
from confcrawl.model.edition import Outcome
from confcrawl.model.layout import Layout
from confcrawl.text import terms

# A longer page is a real one that happens to use such words, as a security workshop's may.
_BOT_CHECK_WORDS = 120
_ERROR_WORDS = 60
_PARKED_WORDS = 400


def screen(page: Layout, vocabulary: Vocabulary) -> None:
    """Raises PageError for such a page."""
    if not (page.words or page.links or page.json_ld or page.notes or page.pictures):
        raise PageError(Outcome.UNREADABLE, "the page is empty")
    if len(page.words) > _PARKED_WORDS or page.medium.is_document:
        return
    words = terms(" ".join([page.title, *(word.text for word in page.words)]))
    if vocabulary.parked.found(words):
        raise PageError(Outcome.PARKED, "it shows a registrar's or a host's placeholder")
    if len(page.words) <= _BOT_CHECK_WORDS and vocabulary.bot_check.found(words):
        raise PageError(Outcome.BLOCKED, BOT_CHECK)
    if len(page.words) <= _ERROR_WORDS and vocabulary.out_of_order.found(words):
        raise PageError(Outcome.UNREACHABLE, "it shows an error, or is down for maintenance")
