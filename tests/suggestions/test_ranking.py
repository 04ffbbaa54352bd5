import pytest

from confcrawl.model.draft import Draft, Reference, SeriesProfile
from confcrawl.suggestions.citations import CitedVenues
from confcrawl.suggestions.ranking import Ranking


def series(acronym, name, tag="", also=(), **more):
    return SeriesProfile(f"{acronym} {tag}", acronym, (acronym, *also), (name,), (tag,) * bool(tag), **more)


PROFILES = [
    series("MINE", "International Conference on Stream Mining", "DB", also=["dig"]),
    series("EMINE", "European Conference on Stream Mining", "DB"),
    series("ACM SIGROW", "ACM Conference on Management of Database Queries", "DB"),
    series("Acme Security", "ACME Security Symposium", "SC"),
    series("L&K", "IEEE Symposium on Locks and Keys", "SC"),
    series("CA", "Conference on Computer Animation", "CG"),
    series("FOX", "Fast Encryption", "SC"),
    series("FOX", "Foundations of Database Systems", "DB"),
]


def citing(*venues, **parts):
    return Draft(references=tuple(Reference((), "", venue, None) for venue in venues), **parts)


@pytest.mark.parametrize(
    ("venue", "acronym"),
    [
        ("MINE'21", "MINE"),
        ("Proc. DIG, 2004", "MINE"),
        ("Proceedings of the Twenty-First international conference on stream mining. ACM", "MINE"),
        ("Int. Conf. Stream Min., 2021", "MINE"),
        ("4th European Conf. on Stream Mining", "EMINE"),
        ("Conf. Mgmt. Database Quer", None),
        ("Conf. Mgmt. Database Quer., 2020", "ACM SIGROW"),
        ("ROW 2019", "ACM SIGROW"),
        ("PMINE 13(2)", "MINE"),
        ("29th ACME Security Symposium", "Acme Security"),
        ("IEEE L&K, 2020", "L&K"),
        ("Proc. CA '19, Lima, Peru, May 2019", "CA"),
        ("Journal of Stream Mining, 2021", None),
        ("Stream Mining, 4(2), 2021", None),
        ("Asian Conference on Stream Mining", None),
        ("Conference on Stream Mining and Its Uses", None),
        ("Workshop on Beads, held with MINE 2021", None),
        ("Symposium on Beads, San Jose, CA, 2019", None),
        ("Northern Security Symposium", None),
        ("A mine of information. Penguin, 2001", None),
    ],
)
def test_a_cited_venue_is_found_by_acronym_name_or_abbreviation(venue, acronym):
    found = [PROFILES[n].acronym for n in CitedVenues(PROFILES).series_in(venue)]
    assert found == [acronym] * bool(acronym)


def test_of_namesakes_the_one_in_the_drafts_field_is_cited():
    fits, _ = Ranking(PROFILES).rank(citing("FOX 2020", "L&K 2020", "L&K 2021"))
    assert [fit.profile.series for fit in fits if fit.citations] == ["L&K SC", "FOX SC"]


def test_an_abstract_finds_a_series_by_its_name_alone():
    draft = Draft(
        abstract="We animate virtual characters from motion capture, for computer graphics and games."
    )
    fits, _ = Ranking(PROFILES).rank(draft)
    assert (fits[0].profile.acronym, fits[0].reason(draft)) == ("CA", "its name is near your subject")


def test_a_call_that_lists_the_drafts_subject_comes_first_and_is_quoted():
    calls = [
        series("ONE", "Conference on Things", phrases=("query optimization",)),
        series("TWO", "Conference on Things", phrases=("concept drift", "graph neural networks")),
    ]
    draft = citing("ONE 2020", "TWO 2020", abstract="We detect concept drift in streams.")
    fits, _ = Ranking(calls).rank(draft)
    assert [fit.reason(draft) for fit in fits] == [
        "you cite it once; its call lists concept drift",
        "you cite it once",
    ]


def test_only_conferences_that_the_directory_lacks_are_leads():
    venues = [
        "BEAD 2019",
        "Proc. of the Workshop on Beads (BEAD'20)",
        "MINE 2021",
        "arXiv:2101.1",
        "MIT Press, 2001",
    ]
    _, leads = Ranking(PROFILES).rank(citing(*venues, "3rd Symposium on Counting Rods, Lima, 2020"))
    assert [lead[:2] for lead in leads] == [("BEAD", 2), ("Symposium on Counting Rods", 1)]
