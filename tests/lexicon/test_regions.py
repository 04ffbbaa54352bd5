import pytest

from confcrawl.lexicon.regions import regions_of


@pytest.mark.parametrize(
    ("place", "regions"),
    [
        ("Naples, Italy", "Europe, Italy"),
        ("Naples, FL", "North America, United States"),
        ("Providence, RI, U.S.A.", "North America, United States"),
        ("Santa Fe, New Mexico", "North America, United States"),
        ("Lebanon, New Hampshire", "North America, United States"),
        ("Atlanta, Georgia", "North America, United States"),
        ("Tbilisi, Georgia", "Asia, Georgia"),
        ("Berlin, DE", "Europe, Germany"),
        ("Vancouver", "North America, Canada"),
        ("Edinburgh, Scotland (and online)", "Europe, United Kingdom, Online"),
        ("Hong Kong, China", "Asia, Hong Kong, China"),
        ("Virtual", "Online"),
        ("TBD", ""),
    ],
)
def test_a_place_has_its_continent_and_country(place, regions):
    assert ", ".join(regions_of(place)) == regions
