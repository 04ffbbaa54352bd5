import pytest

from confcrawl.discovery.classifier import conference_likelihood
from confcrawl.model.layout import Layout
from tests.support.pages import DATES, home


def page(title, body, language="en"):
    return f"<html lang={language}><title>{title}</title><h1>{title}</h1>{body}"


def menu(*entries):
    return "".join(f"<li><a href=/{n}>{entry}</a></li>" for n, entry in enumerate(entries))


def events(row):
    names = ("ABC", "DEFG", "HIJ", "KLM", "NOPQ", "RST")
    return "".join(row.format(name=name, first=n + 3, last=n + 5) for n, name in enumerate(names))


EDITIONS = {
    "with dates": home(DATES),
    "sparse": page("ABC 2027", "<p>Rome, dates to be announced"),
    "sparse, with a menu": page(
        "ABC 2027", f"<p>Rome<p>Dates: TBA{menu('Home', 'News', 'About', 'Contact')}"
    ),
    "sparse, in one line": "<p>ABC 2027, Rome, dates to be announced",
    "sparse, in German": page("ABC 2027", "<p>Rom, Termin wird bekannt gegeben", "de"),
    "sparse, in Japanese": page("ABC2027", "<p>京都、日程未定", "ja"),
    "no acronym": page("VII Congreso de Ecología", "<p>Sevilla, España, 3-5 de mayo de 2027", "es"),
    "about software": page(
        "4th Workshop on Software Documentation", f"<p>May 3, 2027, Oslo, Norway{menu('Venue', 'Committee')}"
    ),
    "with a special issue": home(f"{DATES}<p>The best papers go to a special issue of a journal."),
    "with its satellites": home(DATES + events("<p>{name} 2027, June {first}-{last}, 2027")),
}
OTHERS = {
    "lab": page("Robot Lab", menu("People", "Alumni") + events("<p>Our group has a paper at {name} 2027.")),
    "person": page("Ana Silva", "<p>I am a lecturer in Porto, Portugal, and chair the conference ABC 2027."),
    "journal": page("Journal of Ecology Tools", f"<p>ISSN 1111-2222{menu('Editorial board', 'CFP')}{DATES}"),
    "journal, in French": page("Revue de phonétique", "<p>Appel à articles. Date limite : 3 mai 2027", "fr"),
    "product": page("DrawIt 2027", f"{menu('Features', 'Pricing', 'Download')}<p>Start a free trial."),
    "documentation": page("Scheduler documentation", menu("Installation", "API", "Registration", "Schedule")),
    "calendar": page("Conferences in 2027", events("<p>{name} 2027, May {first}-{last}, 2027, Rome, Italy")),
}


@pytest.mark.parametrize("kind", EDITIONS)
def test_an_editions_front_page_is_taken(read, kind):
    assert 0.5 <= conference_likelihood(read.layout(EDITIONS[kind])) <= 1


@pytest.mark.parametrize("kind", OTHERS)
def test_other_pages_are_not(read, kind):
    assert 0 <= conference_likelihood(read.layout(OTHERS[kind])) < 0.5


def test_a_page_without_words_is_not():
    assert conference_likelihood(Layout("https://abc.test/")) < 0.5
