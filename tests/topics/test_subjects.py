import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from confcrawl.model.description import Description
from confcrawl.model.layout import Medium, Role, Visibility
from confcrawl.topics.catalogue import catalogue
from confcrawl.topics.describe import describe
from confcrawl.topics.tokens import runs_of, terms_of, tokens_of
from confcrawl.topics.wordlists import other_names
from tests.topics.pages import Element, heading, items, page

TESTING = ["Software Testing", "Test case generation", "Mutation testing", "Fault localization", "Fuzzing"]
BUSINESS = (
    heading("Important Dates"),
    items("Paper submission: December 4, 2026", "Camera ready: March 5, 2027"),
    heading("Program Committee"),
    items("Maria Forest, University of Naples, Italy", "John Stone (Ocean Institute)"),
)


def call(*topics, **fields):
    return page(heading("ABC 2027"), heading("Topics of interest"), items(*topics), *BUSINESS, **fields)


@pytest.mark.parametrize(
    ("topics", "field", "word"),
    [
        ("; ".join(TESTING), "Computer Science", "Software Testing"),
        (
            "Coral reef ecology; Coral bleaching; Ocean acidification; Reef fish",
            "Environmental Science",
            "Coral",
        ),
        ("Breast cancer screening; Mammography; Breast cancer treatment", "Medicine", "Breast"),
        ("Asset pricing; Market efficiency; Stock returns; Investor sentiment", "Economics", "Asset"),
        ("Dark matter; Dark energy; Cosmology; Cosmic microwave background", "Physics", "Dark"),
    ],
)
def test_a_list_of_topics_in_any_discipline(topics, field, word):
    best = describe([call(*topics.split("; "))]).topics[0]
    assert word in best.name
    assert best.field.startswith(field)


def test_phrases_are_the_subject_and_not_the_business():
    phrases = describe([call(*TESTING)]).phrases
    assert {"software testing", "fault localization"} <= set(phrases)
    assert set(phrases) <= {topic.lower() for topic in TESTING}


def test_phrases_keep_acronyms_and_leave_out_names_and_lone_adjectives():
    phrases = describe(
        [call("IoT Security", "Distributed and parallel algorithms", "Ingrid Halvorsen")]
    ).phrases
    assert set(phrases) == {"IoT security", "parallel algorithms"}


def test_prose_is_enough():
    prose = (
        "The workshop gathers those who work on speech recognition, speaker verification and acoustic "
        "modeling. Automatic speech recognition in noise and speaker diarization are this year's concern."
    )
    assert describe([page(heading("ABC 2027"), prose)]).topics[0].name == "Speech Recognition Technology"


def test_a_name_is_enough_in_any_language():
    site = [page("ようこそ")]
    assert describe(site).topics == ()
    assert "Computer Graphics" in describe(site, "Symposium on Computer Graphics").topics[0].name


def test_a_discipline_finds_the_topic_that_holds_it_under_another_name():
    found = describe([], "Meeting on Computational Linguistics")
    assert found.topics[0].name == "Natural Language Processing"


def test_a_setting_that_the_call_does_not_name_is_not_given():
    found = describe([call("Planning", "Heuristic search")], "Conference on Artificial Intelligence")
    assert found.topics
    assert not [topic for topic in found.topics if " in " in topic.name]


def test_a_side_call_does_not_speak_for_the_conference():
    side = call("Coral reef ecology", "Coral bleaching", path="call-for-tutorials")
    assert describe([call(*TESTING), side]).topics == describe([call(*TESTING)]).topics


@pytest.mark.parametrize(
    "body",
    [
        ("Coming soon",),
        BUSINESS,
        ("ABC 2027 will be held in Kolkata, India, in the state of West Bengal, next to the river.",),
        ("Die Tagung findet im Juni statt, und wir freuen uns auf zahlreiche Gäste aus aller Welt.",),
    ],
)
def test_a_page_with_no_subject_has_no_topics_or_phrases(body):
    found = describe([page(heading("ABC 2027"), *body)])
    assert (found.topics, found.phrases) == ((), ())


def test_no_pages():
    assert describe([]) == Description()


def test_the_catalogue_was_built_with_the_present_word_lists():
    index = catalogue()
    names = [name for topic in index.topics for name in (topic.name, *other_names(topic.name))]
    terms = {term for name in names for run in runs_of(tokens_of(name)) for term in terms_of(run)}
    assert terms <= index.numbers.keys()


WORDS = st.sampled_from([*TESTING, "Topics:", "of", "data-", "3D", "\0", "\ud800", "a\nb", "x-ﾞ", "©", ""])
LINES = st.lists(WORDS | st.text(max_size=8), max_size=14).map(" ".join)
ELEMENTS = st.recursive(
    LINES,
    lambda inner: st.builds(
        Element,
        st.lists(inner, max_size=4).map(tuple),
        st.sampled_from(Role),
        st.sampled_from(Visibility),
        st.sampled_from(["", "https://abc.test/a", "http://["]),
    ),
    max_leaves=6,
)
PAGES = st.builds(
    lambda children, title, medium: page(*children, title=title, medium=medium),
    st.lists(ELEMENTS, max_size=4),
    LINES,
    st.sampled_from(Medium),
)


@settings(max_examples=80)
@given(st.lists(PAGES, max_size=3), LINES)
def test_any_site_is_described_within_the_limits(pages, name):
    found = describe(pages, name)
    assert len(set(found.topics)) == len(found.topics) <= 5
    assert len(set(found.phrases)) == len(found.phrases) <= 10
    assert sum(len(each.text) for each in found.texts) <= 100_000
    for text in (*found.phrases, *(each.text for each in found.texts)):
        assert text
        assert b"\0" not in text.encode()
