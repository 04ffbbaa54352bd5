"""Sites share hosts, tabs and time, and none may hold up or spoil another."""

import asyncio

from confcrawl.concurrency.turns import Turns
from tests.support.pages import DATES, USUAL, USUAL_EVENT, days_of, home
from tests.support.program import wait_until
from tests.support.web import STALL


def test_sixty_editions_on_one_host_all_finish_and_delay_no_other(confcrawl, serve):
    def answer(path):
        if path != "/robots.txt":
            wait_until(lambda: len(other.paths) == 10)  # so the rest must get their turn meanwhile
        return home(DATES, f"{path.strip('/').upper()} 2027")

    shared = serve({None: answer}, address="127.0.0.3")
    other = serve({None: lambda path: home(DATES, f"{path.strip('/').upper()} 2027")})
    names = [f"a{a}{b}" for a in "bcdfgh" for b in "klmnpqrstv"], [f"z{a}x" for a in "klmnpqrstv"]
    confcrawl.add(
        *(
            (name.upper(), 2027, f"{site.url}/{name}/")
            for site, its in zip((shared, other), names, strict=True)
            for name in its
        )
    )
    confcrawl("crawl", "-s", "CONCURRENT_SITES=5")
    assert [days_of(record) for record in confcrawl.records("export")] == [USUAL | USUAL_EVENT] * 70


def test_a_page_cannot_spoil_the_next_in_its_tab(confcrawl, serve):
    afterwards = {
        "AAA": "addEventListener('pagehide', () => { for (;;); })",
        "BBB": "addEventListener('beforeunload', () => { for (;;); })",
        "CCC": "addEventListener('beforeunload', () => { location = '/gone.html' })",
        "DDD": "setInterval(() => new Image().src = '/ping', 5)",
        "EEE": "",
    }
    sites = {
        name: serve({"/": home(f"{DATES}<script>{script}</script>", f"{name} 2027")})
        for name, script in afterwards.items()
    }
    confcrawl.add(*((name, 2027, site.url) for name, site in sites.items()))
    confcrawl("crawl", "-s", "BROWSER_TABS=1", "-s", "CONCURRENT_SITES=1")
    assert [days_of(record) for record in confcrawl.records("export")] == [USUAL | USUAL_EVENT] * 5


def test_a_slow_page_gives_up_its_turn(confcrawl, serve):
    def release(path):
        wait_until(lambda: "/seen.js" in quick.paths)
        return f"document.write({DATES!r})"

    def once_the_tab_is_taken(path):
        wait_until(lambda: "/slow.js" in slow.paths)
        return home(f"{DATES}<script src=seen.js></script>", "XYZ 2027")

    slow = serve({"/": home("<script src=slow.js></script>"), "/slow.js": [release, STALL]})
    quick = serve({"/": once_the_tab_is_taken}, address="127.0.0.3")
    confcrawl.add(("ABC", 2027, slow.url), ("XYZ", 2027, quick.url))
    confcrawl("crawl", "-s", "BROWSER_TABS=1", "-s", "PAGE_TIMEOUT=60")
    assert [days_of(record) for record in confcrawl.records("export")] == [USUAL | USUAL_EVENT] * 2


def test_turns_go_by_rank_and_are_bounded():
    async def scene():
        turns, began, end = Turns(1, patience=0.01), [], asyncio.Event()

        async def use(rank):
            async with turns.take(lambda: rank):
                began.append(rank)
                await end.wait()

        users = [asyncio.create_task(use(rank)) for rank in (9, 5, 1, 7, 3)]
        await asyncio.sleep(0)
        users[2].cancel()
        while len(began) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        at_once = list(began)
        end.set()
        await asyncio.gather(*users, return_exceptions=True)
        return at_once, began

    assert asyncio.run(scene()) == ([9, 3, 5], [9, 3, 5, 7])
