import re
from importlib import import_module
from pathlib import Path

import pytest

from webapp.engine.rules import Rule
from webapp.formats import manual
from webapp.formats.manual import rule_texts
from webapp.rulesets import ruleset_names

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ruleset_names())
def test_each_rule_has_its_text_in_the_docs_and_each_numbered_one_a_test(name):
    defined = vars(import_module(f"webapp.rulesets.{name}.rules")).values()
    numbered = [rule for rule in defined if isinstance(rule, Rule) and re.fullmatch(r"[A-Z]\d+", rule.id)]
    listed = re.findall(r"^\| (\S+) \| (printed|house) \|", page(f"docs/{name}.md"), re.MULTILINE)
    every = [
        (rule.id, "printed" if rule.is_printed else "house") for rule in defined if isinstance(rule, Rule)
    ]
    assert sorted(listed) == sorted(every) != []
    assert set(rule_texts(name)) == set(dict(every))
    tests = "".join(
        file.read_text(encoding="utf-8") for file in (ROOT / "tests/rulesets" / name).glob("*.py")
    )
    assert [rule.id for rule in numbered if f"def test_{rule.id.lower()}_" not in tests] == []


@pytest.mark.parametrize("name", manual.page_names())
def test_every_link_in_the_manual_leads_to_a_heading(name):
    for target, anchor in re.findall(r'href="(?!http)([^"#]*)#?([^"]*)"', manual.page(name).html):
        assert f'id="{anchor}' in manual.page(target or name).html, (target, anchor)
