"""Small pages in the shapes that submission systems serve."""

from datetime import UTC, datetime

from confcrawl.model.systems import SubmissionLink, SystemReading
from confcrawl.systems.readers import all_systems
from confcrawl.systems.system import SystemPage

END_OF_4_DECEMBER_AOE = "2026-12-05T11:59:59Z"
LOGIN = "<title>Sign in</title><form><input name=email><input type=password></form>"


def hotcrp(deadlines, name="ABC '27", heading="Deadlines - "):
    """`deadlines` maps each label to its instant."""
    terms = "".join(
        f'<dt><strong>{label}</strong>: <span data-ts="{moment.timestamp():.0f}">'
        f"{moment.astimezone(UTC):%A %d %b %Y, %H:%M:%S} UTC</span></dt><dd>Be on time.</dd>"
        for label, moment in ((label, datetime.fromisoformat(text)) for label, text in deadlines.items())
    )
    return (
        f'<title>{heading}{name}</title><div id="h-site"><a href="/">{name}</a></div><dl>{terms}</dl>'
        '<footer><a href="https://hotcrp.com/">HotCRP</a></footer>'
    )


def hotcrp_site(closes, name="ABC '27"):
    return {"/": hotcrp({}, name, heading=""), "/deadlines": hotcrp({"Submission deadline": closes}, name)}


def pretalx(sentence, is_open=True):
    button = '<a class="btn" href=/abc27/submit/>Submit a proposal</a>' if is_open else ""
    return (
        "<meta content=pretalx name=generator><title> ABC 2027 :: pretalx</title>"
        f"<p><strong>Talks are 30 minutes long.</strong><p><strong> {sentence} </strong><div>{button}</div>"
    )


def indico(*instants):
    steps = "".join(f'<li><time datetime="{each}">a day</time>' for each in instants)
    return (
        '<title>ABC 2027 (23-26 June 2027): Call for Abstracts</title><meta property=og:title content="ABC 2027">'
        '<button id="tz-selector-link">Europe/Zurich</button>'
        f'<div class="call-for-abstracts"><section><ul>{steps}</ul></section></div>'
        '<a href="https://getindico.io">Indico</a>'
    )


def answer(system, text):
    return all_systems()[system].read(SystemPage("http://system.test/page", text))


def reading(text, system="HotCRP", is_fresh=True):
    link = SubmissionLink("http://system.test/", "Submit here", "http://site.test/")
    title, closings = answer(system, text)
    now = datetime(2026, 11, 1, tzinfo=UTC)
    return SystemReading(link, now, system, "http://system.test/page", title, tuple(closings), is_fresh)


def closing_at(instant, **options):
    return reading(hotcrp({"Submission deadline": instant}), **options)
