"""The pages in `docs/`, which are also the app's manual."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from webapp.engine.decisions.rules import Rulebook
from webapp.formats.assets import ASSETS

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Page(NamedTuple):
    title: str
    html: str


@cache
def page_names() -> list[str]:
    return sorted(file.stem for file in (ASSETS / "docs").glob("*.md"))


def _source(name: str) -> str:
    return (ASSETS / "docs" / f"{name}.md").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def rule_texts(rules: Rulebook) -> dict[str, str]:
    """By id, as plain text."""
    return {rule.id: _plain(_MARKDOWN.parseInline(rule.text)[0]) for rule in rules}


def _plain(inline: Token) -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in inline.children or ())


@cache
def page(name: str) -> Page:
    """Headings get the anchors that a repository's viewer gives them. A rule's is `rule-` and its id."""
    tokens = _MARKDOWN.parse(_source(name))
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", _plain(tokens[index + 1]).lower()).replace(" ", "-"))
        elif token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # It may scroll sideways.
        elif token.type == "tr_open" and tokens[index + 5].content in ("printed", "house"):
            token.attrSet("id", f"rule-{tokens[index + 2].content}")
        for inner in token.children or ():
            if inner.type == "link_open":
                _relink(inner)
    return Page(_plain(tokens[1]), _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _relink(link: Token) -> None:
    """A link to a source file leads nowhere in the app, and becomes plain words."""
    if (target := str(link.attrs.pop("href"))) and not target.startswith("../"):
        link.attrSet("href", re.sub(r"^([\w-]+)\.md", r"\1", target))
