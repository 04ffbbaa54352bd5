"""A pipeline of the user's own, as docs/architecture.md shows it."""

import re

from tests.support.pages import DATES, USUAL, home
from tests.support.program import CHECKOUT


def test_a_pipeline_in_the_settings_gets_records_and_displaces_none_of_ours(confcrawl, serve):
    page = (CHECKOUT / "docs/architecture.md").read_text()
    code, settings = re.search(r"```python\n(.*?)```\s+```toml\n(.*?)```", page, re.DOTALL).groups()
    (confcrawl.folder / "my_pipeline.py").write_text(code)
    with (confcrawl.home / "settings.toml").open("a") as file:
        file.write(settings)
    confcrawl.add(("ABC", 2027, serve({"/": home(DATES)}).url))
    assert confcrawl("crawl").stdout == f"abc-2027 {USUAL['paper']}\n"
