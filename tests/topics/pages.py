"""Layouts made without a browser."""

from typing import NamedTuple

from confcrawl.model.layout import Block, Box, Gap, Layout, Link, LinkKind, Role, Visibility, Word

SITE = "https://abc.test/"
BOX = Box(0, 0, 100, 20)


class Element(NamedTuple):
    children: tuple
    role: Role = Role.PLAIN
    visibility: Visibility = Visibility.SHOWN
    href: str = ""


def within(role, *children):
    return Element(children, role)


def heading(text):
    return within(Role.HEADING, text)


def items(*texts):
    return within(Role.LIST, *(within(Role.ITEM, text) for text in texts))


def links(*texts, site=SITE):
    return Element(tuple(Element((text,), href=f"{site}{n}") for n, text in enumerate(texts)))


def page(*children, path="", **fields):
    """Each string is a line."""
    words, blocks, anchors = [], [], []

    def add(element, parent):
        block, start = len(blocks), len(words)
        blocks.append(Block(parent, element.role, BOX, element.visibility, ""))
        for child in element.children:
            if isinstance(child, Element):
                add(child, block)
                continue
            for n, text in enumerate(child.split(" ")):
                words.append(Word(text, block, block, BOX, 16, False, False, Gap.SPACE if n else Gap.BREAK))
        if element.href:
            anchors.append(Link(element.href, LinkKind.ANCHOR, "", start, len(words)))

    add(Element(children), -1)
    return Layout(SITE + path, words=tuple(words), blocks=tuple(blocks), links=tuple(anchors), **fields)
