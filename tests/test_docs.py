import json
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support import play
from webapp import cli
from webapp.engine.rules import Rule
from webapp.formats import manual
from webapp.formats.manual import rule_texts
from webapp.formats.maps import read_map
from webapp.formats.rosters import read_roster
from webapp.formats.scenario import read_scenario
from webapp.rulesets import ruleset_names
from webapp.server.messages import parse
from webapp.server.sockets import TaggedCommand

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


def test_the_example_lesson_has_an_answer(tmp_path):
    (file := tmp_path / "lesson.toml").write_text(
        block("docs/scenarios.md", "toml") + block("docs/settling.md", "toml")
    )
    assert "The lesson’s answer: Troll." in CliRunner().invoke(cli.main, ["check", str(file)]).stdout


@pytest.mark.parametrize("name", manual.page_names())
def test_every_link_in_the_manual_leads_to_a_heading(name):
    for target, anchor in re.findall(r'href="(?!http)([^"#]*)#?([^"]*)"', manual.page(name).html):
        assert f'id="{anchor}' in manual.page(target or name).html, (target, anchor)


def test_the_example_grid_and_roster_import():
    grid, roster = re.findall(r"```csv\n(.*?)```", page("docs/importing.md"), re.DOTALL)
    assert len(read_map(grid.encode(), "example.csv").cells) == 2
    scenario = read_scenario(block("docs/scenarios.md", "toml").encode(), "example")
    assert read_roster(scenario, ("units",), roster.encode(), "example.csv").position.by_id["ranger"].hp == 8


def test_the_example_command_is_one_that_the_server_reads():
    assert parse(TaggedCommand, (json.loads(block("docs/protocol.md", "json")),)).procedure == "attack"
