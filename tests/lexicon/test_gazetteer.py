from confcrawl.lexicon.gazetteer import Gazetteer


def test_the_index_of_towns_is_kept_and_mended(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFCRAWL_HOME", str(tmp_path))
    naples = Gazetteer({}).towns("naples")
    assert {town.country for town in naples} == {"IT", "US"}
    (index,) = (tmp_path / "cache").iterdir()
    whole = index.read_bytes()
    assert Gazetteer({}).towns("naples") == naples

    index.write_bytes(whole[:1000])
    assert Gazetteer({}).towns("naples") == naples
    assert len(index.read_bytes()) > 1000
