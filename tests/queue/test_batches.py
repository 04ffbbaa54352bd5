from hypothesis import given
from hypothesis import strategies as st

from confcrawl.model.edition import Edition
from confcrawl.queue.batches import divide, hosts_of


def edition(number, host, *calls):
    pages = tuple(f"https://{call}/cfp" for call in calls)
    return Edition(f"c{number}", "C", 2027, f"https://{host}/{number}/", entry_pages=pages)


def sizes(editions, machines):
    return sorted(map(len, divide([edition(n, f"h{n}.test") for n in range(editions)], machines)))


def test_a_small_directory_is_spread_over_the_machines_and_a_large_one_comes_in_turns():
    assert sizes(152, machines=1) == [152]
    assert sizes(152, machines=4) == [38] * 4
    assert sizes(2, machines=4) == [1, 1]
    assert sizes(3000, machines=4) == [250] * 12


def test_spellings_of_a_host_and_a_call_kept_on_it_share_a_batch():
    hosts = [("a.test",), ("WWW.a.test:8080",), ("b.test", "a.test."), ("c.test",)]
    assert divide([edition(n, *each) for n, each in enumerate(hosts)], 4) == [["c0", "c1", "c2"], ["c3"]]


@given(st.lists(st.lists(st.sampled_from("abcdefghijkl"), min_size=1, max_size=3)), st.integers(1, 5))
def test_each_edition_and_each_host_is_in_one_batch(hosts, machines):
    editions = {f"c{n}": edition(n, *each) for n, each in enumerate(hosts)}
    batches = divide(list(editions.values()), machines)
    assert sorted(key for batch in batches for key in batch) == sorted(editions)
    held = [host for batch in batches for host in hosts_of(editions[key] for key in batch)]
    assert len(held) == len(set(held))
