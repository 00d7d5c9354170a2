import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support import play
from webapp import cli
from webapp.engine.rules import Rule
from webapp.formats.scenario import read_scenario
from webapp.rulesets import ruleset_names

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_readmes_example_prints_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = block("README.md", "console").partition("\n")
    assert CliRunner().invoke(cli.main, shlex.split(command)[2:]).stdout.startswith(shown)


def test_the_example_scenario_plays_with_the_example_trait():
    text = block("docs/scenarios.md", "toml").replace('"guard"', '"jackal"') + block("docs/squads.md", "toml")
    assert play(read_scenario(text.encode(), "example")).units("wake") == ["troll"]


@pytest.mark.parametrize("name", ruleset_names())
def test_each_numbered_rule_has_its_source_in_the_docs_and_a_test(name):
    defined = vars(import_module(f"webapp.rulesets.{name}.rules")).values()
    numbered = [rule for rule in defined if isinstance(rule, Rule) and re.fullmatch(r"[A-Z]\d+", rule.id)]
    listed = re.findall(r"^\| ([A-Z]\d+) \| (printed|house) \|", page(f"docs/{name}.md"), re.MULTILINE)
    assert listed == [(rule.id, "printed" if rule.is_printed else "house") for rule in numbered] != []
    tests = "".join(
        file.read_text(encoding="utf-8") for file in (ROOT / "tests/rulesets" / name).glob("*.py")
    )
    assert [rule.id for rule in numbered if f"def test_{rule.id.lower()}_" not in tests] == []
