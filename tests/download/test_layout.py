"""What the layout script sees, and where the browser is found."""

from confcrawl.download.browser.chromium import find_browser
from confcrawl.model.layout import Gap, LinkKind, Role, Visibility
from tests.support.pages import page
from tests.support.reader import ORIGIN


def by_text(layout):
    return {word.text: word for word in layout.words}


def roles_around(layout, word):
    block, roles = word.block, []
    while block >= 0:
        roles.append(layout.blocks[block].role)
        block = layout.blocks[block].parent
    return [role for role in roles if role]


def test_words_have_node_box_size_and_strike(read):
    body = "<p style='font-size: 20px'>one two <del><b>old</b></del> x\u0336y\u0336<br>1<sup>st</sup>"
    words = by_text(read.layout(page(body)))
    assert list(words) == ["one", "two", "old", "xy", "1", "st"]
    assert words["one"].node == words["two"].node != words["old"].node
    assert words["one"].box.right < words["two"].box.left < words["two"].box.right
    assert words["one"].box.top == words["two"].box.top < words["1"].box.top
    assert words["one"].size == 20
    assert [text for text, word in words.items() if word.struck] == ["old", "xy"]
    assert words["old"].bold
    assert [words[text].gap for text in ("two", "1", "st")] == [Gap.SPACE, Gap.BREAK, Gap.NONE]


def test_structure_notes_links_and_data(read):
    layout = read.layout(
        page(
            "<h2>Head</h2><ul><li>Item</ul><table><tr><th>Key<td><span title='AoE zone'>Value</span></table>"
            "<a href='x?y=1'>Go on</a><a href='mailto:a@b.test'>Mail</a><iframe src=f.html></iframe><img alt=Banner>",
            head='<script type="application/ld+json">{"@type": "Event"}</script>',
        )
    )
    words = by_text(layout)
    assert roles_around(layout, words["Head"]) == [Role.HEADING]
    assert roles_around(layout, words["Item"]) == [Role.ITEM, Role.LIST]
    assert roles_around(layout, words["Key"]) == [Role.HEADER_CELL, Role.ROW, Role.TABLE]
    assert roles_around(layout, words["Value"])[0] == Role.CELL
    assert [(n.attribute, n.text, layout.words[n.start : n.end]) for n in layout.notes] == [
        ("title", "AoE zone", (words["Value"],)),
        ("alt", "Banner", ()),
    ]
    assert [(link.url, link.kind, link.text) for link in layout.links] == [
        (f"{ORIGIN}/x?y=1", LinkKind.ANCHOR, "Go on"),
        (f"{ORIGIN}/f.html", LinkKind.FRAME, ""),
    ]
    assert layout.json_ld == ('{"@type": "Event"}',)


def test_what_is_out_of_sight_is_read_and_marked(read):
    layout = read.layout(
        page(
            "<button aria-controls=t>Posters</button><div id=t role=tabpanel hidden><p>tab1</div>"
            "<div style='display: none'>gone2</div><p style='opacity: 0'>fade3</p>"
            "<details><summary>More</summary>fold4</details><!-- comment5 -->"
            "<div><template shadowrootmode=open>shadow6 <slot></slot></template>slotted7</div>"
            "<iframe srcdoc='<p>inner8'></iframe><ul style='display: none'><li><a href=m.html>Menu</a></ul>"
        )
    )
    seen = {word.text: layout.blocks[word.block].visibility for word in layout.words}
    assert seen == {
        **dict.fromkeys(["Posters", "More", "fold4", "shadow6", "slotted7", "inner8"], Visibility.SHOWN),
        **dict.fromkeys(["tab1", "fade3"], Visibility.COLLAPSED),
        "gone2": Visibility.HIDDEN,
    }
    assert all(word.box.right > word.box.left for word in layout.words)
    assert [block.name for block in layout.blocks if block.name] == ["Posters"]
    assert [link.text for link in layout.links] == ["Menu"]


def test_the_browser_is_found_in_a_setting_on_path_or_in_playwrights_cache(tmp_path, monkeypatch):
    def program(path):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch(0o755)
        return str(tmp_path / path)

    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "cache"))
    full = program("bin/chromium")
    assert find_browser("") == full
    program("cache/chromium_headless_shell-999/chrome-linux/headless_shell")
    newest = program("cache/chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell")
    assert find_browser("") == newest
    on_path = program("bin/chromium-headless-shell")
    assert find_browser("") == on_path
    assert find_browser(full) == full
