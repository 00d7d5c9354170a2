"""Runs every example in the README and the manual. One of a new kind fails until it has a runner."""

import json
import re
import shlex
import shutil
import tomllib
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from e2e.server import Server
from tests.formats.gloomhaven_files import CELLAR, MOLES, write_files
from tests.formats.tiled_maps import GRASS, TILES, layer, tiled, tmx
from tests.server.site import Site
from webapp import cli
from webapp.cli.serve import DEFAULT_PORT, serve
from webapp.formats.rosters import RosterChoices, read_roster
from webapp.formats.scenario import read_scenario
from webapp.formats.sheets import read_sheets
from webapp.scenarios import samples

ROOT = Path(__file__).parent.parent
PAGES = {
    file.name: file.read_text(encoding="utf-8")
    for file in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
}


class Example(NamedTuple):
    page: str
    heading: str
    language: str
    text: str


def examples_in(page, source):
    tokens, heading = MarkdownIt().parse(source), ""
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[index + 1].content
        elif token.type in ("fence", "code_block"):
            yield Example(page, heading, token.info.strip(), token.content)


EXAMPLES = [example for page, source in PAGES.items() for example in examples_in(page, source)]
TUTORIAL = [example for example in EXAMPLES if example.page == "adding-a-game.md"]
"""Its blocks make one program, which test_tutorial.py runs."""


def first(page, language):
    return next(it.text for it in EXAMPLES if (it.page, it.language) == (page, language))


def hexplain(*arguments):
    result = CliRunner().invoke(cli.main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def steps_of(*arguments):
    return json.loads(hexplain("run", *arguments, "--json"))["steps"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    """It has the files that the commands name."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "webapp/scenarios", "webapp/scenarios")
    write_files(tmp_path, MOLES | {"cellar.json": json.dumps(CELLAR)})
    tileset = {"firstgid": 1, "name": "land", "tiles": [TILES[0], {"id": 1, "type": "reeds"}]}
    Path("marsh.tmx").write_bytes(tmx(tiled(layer([[GRASS, GRASS + 1]]), tilesets=[tileset])))


def run_script(example):
    for line in filter(str.strip, example.text.splitlines()):
        run_line(line)


def run_session(example):
    """What follows a command is how its output begins."""
    before, *commands = re.split(r"^\$ ", example.text, flags=re.MULTILINE)
    assert not before, "A console example begins with $ and a command."
    assert commands
    for command in commands:
        line, _, shown = command.partition("\n")
        assert run_line(line)[: len(shown)] == shown


def run_line(line):
    match shlex.split(line, comments=True):
        case ["make", target, *_]:  # It would install things, or run these tests again.
            assert re.search(rf"^{target}:", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
            return ""
        case ["hexplain"]:
            return run_server([])
        case ["hexplain", "serve", *arguments]:
            return run_server(arguments)
        case ["hexplain", *arguments]:
            return hexplain(*arguments)
    pytest.fail(f"Nothing runs this line: {line}")


def run_server(arguments):
    """On a free port and with its own data. `--lan` is parsed, and then left out to keep it on loopback."""
    serve.make_context("serve", list(arguments))
    server = Server(Path("data").resolve())
    link = server.start(*(argument for argument in arguments if argument != "--lan"))
    try:
        with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(link) as page:
            assert b"Hexplain</title>" in page.read()
    finally:
        assert server.stop() == (0, "")
    return ""


def run_scenario(example):
    """A part of a file is added to the example scenario, whose squad takes any trait that it defines."""
    text, keys = example.text, tomllib.loads(example.text)
    if "format" not in keys:
        trait = next(iter(keys.get("traits", ())), "guard")
        text = first("scenarios.md", "toml").replace('"guard"', f'"{trait}"') + text
    Path("example.toml").write_text(text, encoding="utf-8")
    assert "no faults" in hexplain("check", "example.toml")
    assert steps_of("example.toml")[-1]["kind"] == "end"


def write_the_first_game():
    game, scenario = [it.text for it in EXAMPLES if (it.heading, it.language) == ("A first game", "toml")]
    Path("siege.toml").write_text(game, encoding="utf-8")
    Path("gate.toml").write_text(scenario, encoding="utf-8")
    return tomllib.loads(game), tomllib.loads(scenario)


def run_recipe(example):
    """It is added to the guide's first game, on a board that has whatever terrain and kinds it needs."""
    (game, scenario), keys = write_the_first_game(), tomllib.loads(example.text)
    if "format" not in keys and "game" not in keys:
        game |= {key: game.get(key, {}) | table for key, table in keys.items()}
    scenario["board"]["map"] += " ".join([*game.get("terrain", ()), *"....."][:5])
    Path("example.json").write_text(json.dumps(scenario | {"game": game, "kinds": [{"id": "rat"}]}))
    assert "no faults" in hexplain("check", "example.json")
    assert {step["kind"] for step in steps_of("example.json")} & {"move", "attack", "say"}


def run_in_the_guide(example):
    write_the_first_game()
    {"toml": run_recipe, "console": run_session}[example.language](example)


def check_game(example):
    """A browser test builds the same file on the page."""
    Path("example.toml").write_text(example.text, encoding="utf-8")
    assert "no faults" in hexplain("check", "example.toml")


def run_grid(example):
    Path("example.csv").write_text(example.text, encoding="utf-8")
    assert "Not recognised" not in hexplain("convert", "example.csv", "-o", "example.toml")
    assert "no faults" in hexplain("check", "example.toml")


def run_roster(example):
    scenario = read_scenario(first("scenarios.md", "toml").encode(), "example.toml")
    (sheet,) = read_sheets(example.text.encode(), "example.csv")
    position = read_roster(scenario, ("units",), sheet, "example.csv", RosterChoices()).scenario.position
    assert position != scenario.position
    return position


def send_command(example):
    """To The ford, once Ranger has come within range of a wolf and the table has reached that version."""
    command, site = json.loads(example.text), Site(Path("data"))
    with closing(site.store):
        seat = site.sit(site.tables.start(samples()["the-ford"]))
        while seat.version < command["seen"]:
            there = "H4" if seat.at("ranger") == "H3" else "H3"
            assert seat.send("run", procedure="place", arguments=["ranger", there])["ok"]
        assert seat.ask("command", **command) == {"ok": True, "version": command["seen"] + 1}


def check_proxy(example):
    """It is not run, as that would need nginx."""
    assert f"proxy_pass http://127.0.0.1:{DEFAULT_PORT}/;" in example.text


def check_diagram(example):
    """It names every layer, in the order that the import contracts give."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    layers, parts = (contract["layers"] for contract in contracts[:2])
    assert re.findall(r"^([a-z]+) ", example.text, re.MULTILINE) == layers
    assert re.findall(r" [┌│└] ([a-z]+)  ", example.text) == parts


def run(example):
    match example:
        case Example(page="game-files.md"):
            run_in_the_guide(example)
        case Example(language="sh"):
            run_script(example)
        case Example(language="console"):
            run_session(example)
        case Example(language="toml"):
            (check_game if example.text.startswith("game = ") else run_scenario)(example)
        case Example(language="csv", heading="Grids" | "Lists of hexes"):
            run_grid(example)
        case Example(language="csv", heading="Rosters"):
            run_roster(example)
        case Example(language="json", page="protocol.md"):
            send_command(example)
        case Example(language="text", page="architecture.md"):
            check_diagram(example)
        case Example(language="nginx"):
            check_proxy(example)
        case _:
            pytest.fail(f"Nothing runs this example: {example}")


@pytest.mark.parametrize(
    "example",
    [it for it in EXAMPLES if it not in TUTORIAL],
    ids=lambda it: f"{it.page}-{it.heading}-{it.language}",
)
def test_an_example_runs(example):
    run(example)


@pytest.mark.parametrize(
    "block",
    [
        "```python\npass\n```",
        "    hexplain schema",
        "- In a list:\n  ```sh\n  ls\n  ```",
        "```sh\nmake nothing\n```",
        "```sh\nhexplain check missing.toml\n```",
        "```console\n$ hexplain schema\nSomething else\n```",
        "```toml\n[lesson]\nriddle = 1\n```",
    ],
)
def test_an_example_that_is_wrong_or_has_no_runner_fails(block):
    (example,) = examples_in("new.md", block)
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        run(example)


def test_the_example_trait_wakes_the_troll():
    run_scenario(next(it for it in EXAMPLES if "[traits.jackal]" in it.text))
    assert [step["unit"] for step in steps_of("example.toml") if step["kind"] == "wake"] == ["troll"]


def test_the_example_lesson_has_an_answer():
    run_scenario(next(it for it in EXAMPLES if "[lesson]" in it.text))
    assert "The lesson’s answer: Troll." in hexplain("check", "example.toml")


def test_the_example_tile_deploys_as_its_page_says():
    Path("FILE").write_text(first("pool.md", "toml"), encoding="utf-8")
    deployed = [(it["name"], it["at"]) for it in steps_of("FILE", "reveal:seam") if it["kind"] == "deploy"]
    assert deployed == [("Borer", "E1"), ("Mite", "D1")]


def test_the_example_map_grid_and_roster_hold_what_they_show():
    def board(file):
        return tomllib.loads(Path(file).read_text(encoding="utf-8"))["board"]["map"].split()

    for example in EXAMPLES:
        if example.heading in ("Maps", "Grids"):
            run(example)
    assert board("marsh.toml") == [".", "r"]
    assert board("example.toml") == [".", "f", "-", "~", "f", "#"]
    ranger = run_roster(next(it for it in EXAMPLES if it.heading == "Rosters")).by_id["ranger"]
    assert (ranger.hp, ranger.range, len(ranger.conditions)) == (8, (2, 3), 2)


def options_of(command):
    return [it.opts for it in cli.main.commands[command].params if isinstance(it, click.Option)]


def test_a_command_within_a_sentence_has_only_real_options():
    mentions = re.findall(r'`(?:hexplain |make run ARGS=")([a-z]+)([^`]*)`', "".join(PAGES.values()))
    assert {command for command, _ in mentions} == set(cli.main.commands)
    for command, rest in mentions:
        known = {name for names in options_of(command) for name in names}
        assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", rest)) <= known, command


@pytest.mark.parametrize("command", cli.main.commands)
def test_every_option_is_in_the_manual(command):
    named = set(
        re.findall(
            r"--?[a-z][a-z-]*", PAGES["command-line.md"] + PAGES["importing.md"] + PAGES["gloomhaven.md"]
        )
    )
    assert [names for names in options_of(command) if named.isdisjoint(names)] == []
