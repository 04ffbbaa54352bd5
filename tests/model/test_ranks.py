import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.model.ranks import ANY_RANKING, rank_names, read_ranks


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("a*", {"Rank": "A*"}),
        ("CCF: N, CORE: A*, THCPL: A", {"CORE": "A*", "THCPL": "A"}),
        ("ICORE2026 A / ccf b", {"CORE": "A", "CCF": "B"}),
        ("n/a", {}),
        ("", {}),
    ],
)
def test_a_cell_of_ranks_is_read(text, ranks):
    assert read_ranks(text) == ranks


@given(
    st.dictionaries(st.sampled_from(ANY_RANKING), st.sampled_from(["A*", "A", "B", "C", "A1", "A++", "B-"]))
)
def test_ranks_read_back_as_they_are_written(ranks):
    assert read_ranks("; ".join(rank_names(ranks))) == ranks
