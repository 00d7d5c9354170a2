import re
from pathlib import Path

import pytest

from tests.docs import ROOT, with_rules_copied
from tests.game_reference import with_reference
from tests.recorded.games import RANDOM, played
from webapp.formats import manual
from webapp.rulesets import game_names, load_ruleset, ruleset_names

IN_PYTHON = [name for name in ruleset_names() if name not in game_names()]


def code_in(*folders):
    return "".join(
        file.read_text(encoding="utf-8") for it in folders for file in Path(ROOT, it).rglob("*.py")
    )


@pytest.mark.parametrize("name", IN_PYTHON)
def test_the_manual_has_each_rule_as_its_ruleset_gives_it(name):
    page, rules = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8"), load_ruleset(name).rules
    assert page == with_rules_copied(page, rules), "run make docs"
    listed = re.findall(r"^\| (\S+) \| (?:printed|house) \|", page, re.MULTILINE)
    assert sorted(listed) == sorted(rule.id for rule in rules) != []


@pytest.mark.parametrize("name", IN_PYTHON)
def test_every_rule_that_is_cited_exists_and_each_numbered_one_has_a_test(name):
    rules, tests = load_ruleset(name).rules, code_in(f"tests/rulesets/{name}")
    cited = set(re.findall(r'(?:rules\.|cites=")([A-Z_]+)\b', code_in(f"webapp/rulesets/{name}")))
    assert set() < cited <= set(vars(rules))
    numbered = [rule.id for rule in rules if re.fullmatch(r"[A-Z]\d+", rule.id)]
    assert numbered
    assert [id_ for id_ in numbered if f"def test_{id_.lower()}_" not in tests] == []


@pytest.mark.parametrize("name", [name for name in game_names() if name in RANDOM])
def test_a_game_files_page_has_every_rule_that_its_recorded_games_cite(name):
    page, rules = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8"), load_ruleset(name).rules
    assert page == with_rules_copied(page, rules), "run make docs"
    cited = {rule.id for steps in played(name).values() for step in steps for rule in step.deciding_rules}
    assert set() < cited <= set(re.findall(r"^\| (\S+) \| (?:printed|house) \|", page, re.MULTILINE))


def test_the_reference_for_game_files_is_current():
    page = (ROOT / "docs/game-files.md").read_text(encoding="utf-8")
    assert page == with_reference(page), "run make docs"


def test_every_link_in_the_manual_leads_to_a_heading():
    link = re.compile(r'href="(?!http)([^"#]*)#?([^"]*)"')
    links = [(name, *found) for name in manual.page_names() for found in link.findall(manual.page(name).html)]
    assert links
    for name, target, anchor in links:
        assert f'id="{anchor}' in manual.page(target or name).html, (name, target, anchor)


def test_each_games_page_has_its_picture_and_every_picture_is_shown_and_exists():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    shown = {
        it.parent / path for it in pages for path in re.findall(r"\]\((\S+\.webp)\)", it.read_text("utf-8"))
    }
    assert shown == set((ROOT / "docs").rglob("*.webp"))
    for name in ruleset_names():
        assert f'<img src="pictures/{name}.webp"' in manual.page(name).html
