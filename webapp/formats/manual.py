"""The pages in `docs/`, which are also the app's manual and the one source of each rule's text."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from webapp.formats.assets import ASSETS

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_RULE_ROW = re.compile(r"^\| (\S+) \| (printed|house) \| (.+) \|$", re.MULTILINE)


class Page(NamedTuple):
    title: str
    html: str


def page_names() -> list[str]:
    return sorted(file.stem for file in (ASSETS / "docs").glob("*.md"))


def _source(name: str) -> str:
    return (ASSETS / "docs" / f"{name}.md").read_text(encoding="utf-8")


@cache
def rule_texts(ruleset: str) -> Mapping[str, str]:
    """By id, as plain text."""
    rows = _RULE_ROW.findall(_source(ruleset)) if ruleset in page_names() else []
    return {rule: _plain(_MARKDOWN.parseInline(text)[0]) for rule, _, text in rows}


def _plain(inline: Token) -> str:
    return "".join(token.content for token in inline.children or ())


@cache
def page(name: str) -> Page:
    """Headings get the anchors that a repository's viewer gives them. A rule's is `rule-` and its id."""
    tokens, rules = _MARKDOWN.parse(_source(name)), rule_texts(name)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", _plain(tokens[index + 1]).lower()).replace(" ", "-"))
        elif token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # It may scroll sideways.
        elif token.type == "tr_open" and (first_cell := tokens[index + 2].content) in rules:
            token.attrSet("id", f"rule-{first_cell}")
        for inner in token.children or ():
            if inner.type == "link_open":
                _relink(inner)
    return Page(_plain(tokens[1]), _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _relink(link: Token) -> None:
    """A link to a source file leads nowhere in the app, and becomes plain words."""
    if (target := str(link.attrs.pop("href"))) and not target.startswith("../"):
        link.attrSet("href", re.sub(r"^([\w-]+)\.md", r"\1", target))
