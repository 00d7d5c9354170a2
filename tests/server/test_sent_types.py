"""What is really sent fits the types from which the browser's are made."""

import json

import pytest
from jsonschema import Draft7Validator, ValidationError

from tests.browser_types import schema_of
from webapp.editor.view_types import EditorView
from webapp.scenarios import lessons, samples
from webapp.server.scene_types import Scene, WrittenDetails, WrittenExplanation

SCENE, DETAILS, EXPLANATION, EDITOR = (
    Draft7Validator(schema_of(shape)) for shape in (Scene, WrittenDetails, WrittenExplanation, EditorView)
)


def check(validator, sent):
    validator.validate(json.loads(json.dumps(sent)))


@pytest.mark.parametrize("name", samples())
def test_a_turn_and_its_panels(site, name):
    seat = site.sit(site.tables.start(samples()[name]))
    assert seat.send("note", node=seat.scene["step"]["node"], kind="ping", hexes=["B2"])["ok"]
    check(SCENE, seat.scene)
    first, *_, last = (token["id"] for token in seat.scene["tokens"])
    for subject in (first, last, "hex:B2"):
        check(DETAILS, seat.ask("inspect", subject=subject)["details"])
    check(EXPLANATION, seat.query("ruler", first, last))
    assert seat.send("automate", topics=[])["ok"]
    assert seat.send("run", procedure="enemy-turn")["ok"]
    check(SCENE, seat.scene)
    assert seat.send("go", to="last")["ok"]
    check(SCENE, seat.scene)
    check(EXPLANATION, seat.query("why", first))


@pytest.mark.parametrize("name", samples())
def test_the_editor(site, name):
    seat = site.sit(site.tables.start(samples()[name]))
    sections = seat.ask("editor")["view"]["sections"]
    paths = [[*it["path"], *(it["keys"] or [])[:1]] for it in sections] + [["units"]]
    assert len(paths) > 3
    for path in paths:
        check(EDITOR, seat.ask("editor", path=path)["view"])


def test_a_lesson_and_its_grade(site):
    scenario = next(it for it in lessons().values() if it.position.title == "The second pass")
    seat = site.sit(site.tables.start(scenario))
    assert seat.send("guess", value="scout")["ok"]
    assert seat.scene["lesson"]["verdict"]["why_not"]
    check(SCENE, seat.scene)


def test_a_field_that_the_types_lack_is_noticed():
    with pytest.raises(ValidationError, match="surprise"):
        check(EXPLANATION, {"text": "", "marks": [], "rule": None, "surprise": 1})
