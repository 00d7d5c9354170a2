"""Editing a table's own game."""

import tomllib
from random import Random

import pytest

from tests.editor.editing import Editor, blank
from tests.own_game import held
from tests.support import load
from webapp.editor import entries
from webapp.editor.game import edits, starting
from webapp.engine.model.errors import Refusal
from webapp.formats.games import check_game
from webapp.formats.writing import write_game
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import GamePosition
from webapp.rulesets import game_names, ruleset_for
from webapp.scenarios import samples

COPIED = [name for name, it in samples().items() if it.ruleset.editing.as_game]


class Designer(Editor):
    def edit(self, make, *arguments):
        document = super().edit(make, *arguments)
        self.ruleset = ruleset_for(self.position)
        return document

    @property
    def game(self):
        return tomllib.loads(write_game(self.position.game))

    def shown(self, *path):
        return self.view(("game", *path))["game"]

    def set(self, *path, **changes):
        return self.edit(edits.change_entry, ("game", *path), changes)

    def add(self, *path, label):
        return self.edit(edits.add_entry, ("game", *path), label)

    def delete(self, *path):
        return self.edit(edits.delete_entry, ("game", *path))

    def row(self, trait, index):
        return "traits", trait, "rows", self.shown("traits", trait)["rows"]["entries"][index]["key"]

    def menu(self, trait, key):
        fields = self.shown("traits", trait)["rows"]["fields"]
        return dict(next(it["choices"] for it in fields if it["key"] == key))


def copied(scenario):
    designer = Designer(scenario)
    designer.edit(starting.copy_game)
    return designer


@pytest.fixture
def new():
    designer = Designer(blank().scenario)
    designer.edit(starting.new_game)
    return designer


@pytest.fixture
def armies():
    return copied(blank("armies").scenario)


def moves(editor):
    return [(it["unit"], it["to"]) for it in Editor(editor.scenario).run("enemy-turn").of("move")]


@pytest.mark.parametrize("name", COPIED)
def test_a_copy_plays_its_first_turn_as_the_original_did(name):
    original = Editor(samples()[name])
    assert moves(copied(original.scenario)) == moves(original) != []


def test_only_a_built_in_game_is_copied_and_only_an_own_one_is_changed(new):
    for designer in (new, Designer(blank("focus").scenario)):
        with pytest.raises(Refusal, match="not a built-in game that can be copied"):
            designer.edit(starting.copy_game)
    with pytest.raises(Refusal, match="Copy it to change it"):
        Designer(blank("arena").scenario).set("about", title="Mine")


@pytest.mark.parametrize("ruleset", ["focus", "voyage", "armies"])
def test_a_new_game_starts_from_any_table_and_has_a_turn_to_show(ruleset):
    designer = Designer(blank(ruleset).scenario)
    designer.edit(starting.new_game)
    assert designer.game["traits"] == {"fighter": {"rows": [{"do": "attack"}, {"do": "advance"}]}}
    assert [unit for unit, _ in moves(designer)] == ["grunt-1", "archer-1"]


def test_a_changed_row_changes_the_turn_and_is_told_as_a_sentence(new):
    before = moves(new)
    new.set(*new.row("fighter", 1), **{"if": "hp < 4", "do": "retreat"})
    assert new.text.startswith("Row 2 of Fighter is now “If ")
    assert [unit for unit, _ in moves(new)] == ["archer-1"]
    assert moves(new)[0] not in before


def test_a_command_for_a_row_never_reaches_the_one_that_took_its_place(new):
    new.add("traits", "fighter", "rows", label="Add a row")
    twin = new.row("fighter", 2)
    new.delete(*twin)
    for again in (lambda: new.delete(*twin), lambda: new.set(*twin, do="wait")):
        with pytest.raises(Refusal, match="no longer there"):
            again()
    advance = ("game", *new.row("fighter", 1))
    new.edit(edits.move_row, advance, -1)
    with pytest.raises(Refusal, match="any further"):
        new.edit(edits.move_row, advance, -1)
    assert new.game["traits"]["fighter"]["rows"] == [{"do": "advance"}, {"do": "attack"}]


def test_a_row_takes_any_verb_and_drops_what_that_has_no_use_for(armies):
    armies.set("dice", markers={"noise": 1})
    verbs = armies.shown("traits", "charge")["rows"]["verbs"]
    for verb in verbs:
        designer = Designer(armies.scenario)
        designer.set(*designer.row("charge", 0), do=verb)
        row = designer.game["traits"]["charge"]["rows"][0]
        assert (row["do"], "words" in row) == (verb, verb == "move-onto")
    assert len(verbs) > 15


def test_a_rows_own_words_go_when_they_would_no_longer_be_true(new):
    new.set(*new.row("fighter", 0), words="Hit the nearest")
    new.set(*new.row("fighter", 0), source="Page 2")
    assert new.game["traits"]["fighter"]["rows"][0]["words"] == "Hit the nearest"
    new.set(*new.row("fighter", 0), prefer=["fewest-hp"])
    assert "words" not in new.game["traits"]["fighter"]["rows"][0]


def test_every_choice_in_a_menu_can_be_saved(armies):
    assert "seen" in armies.menu("charge", "where").keys() - armies.menu("charge", "if").keys()
    row, tried = armies.row("charge", 6), 0
    for key in ("if", "on", "by", "where", "prefer", "avoid"):
        for word in [*armies.menu("charge", key)][::2]:
            Designer(armies.scenario).set(*row, **{key: word if key in ("if", "on", "by") else [word]})
            tried += 1
    assert tried > 30


def test_opening_the_menus_leaves_the_game_as_it_was(new):
    new.shown("traits", "fighter")
    assert not ruleset_for(new.position).set_up(new.position).enemies[0].post


def test_a_refusal_names_the_place_and_the_word_meant(new):
    with pytest.raises(Refusal) as refusal:
        new.set(*new.row("fighter", 1), **{"if": "atack > 2"})
    assert str(refusal.value) == 'Fighter, row 2, condition: there is no name "atack"; did you mean "attack"?'


def test_a_renamed_trait_keeps_its_place_its_units_and_its_references(armies):
    armies.edit(entries.change_entry, ("kinds", "grunt"), {"trait": "raid"})
    armies.set("traits", "raid", name="Smash & grab")
    armies.set("traits", "charge", name="Rush")
    game = armies.game
    assert [*game["traits"]][:3] == ["rush", "ambush", "smash-grab"]
    assert (game["traits"]["smash-grab"]["name"], "name" in game["traits"]["rush"]) == ("Smash & grab", False)
    assert game["turn"]["trait"] == game["traits"]["ambush"]["then"] == "rush"
    assert "trait == 'smash-grab'" in game["turn"]["passes_over"]
    assert [it.trait for it in armies.position.kinds if it.id == "grunt"] == ["smash-grab"]


@pytest.mark.parametrize("name", [it for it in COPIED if isinstance(samples()[it].position, GamePosition)])
def test_a_game_plays_the_same_with_everything_renamed(name):
    designer = copied(samples()[name])
    before, keys = moves(designer), []
    for part in ("traits", "conditions", "targets", "preferences", "skills"):
        for key in designer.game.get(part, ()):
            designer.set(part, key, name=f"my {key}")
            keys.append(key)
    assert keys
    assert moves(designer) == before


def test_a_name_that_the_game_has_is_refused(armies):
    for path, name in (
        (("traits", "raid"), "Charge"),
        (("targets", "prey"), "foes"),
        (("conditions", "seen"), "hp"),
        (("conditions", "seen"), "not"),
    ):
        with pytest.raises(Refusal, match="already has the word"):
            armies.set(*path, name=name)


def test_a_trait_is_copied_and_deleted(armies):
    armies.add("traits", label="Copy Flee")
    assert armies.game["traits"]["flee-copy"] == armies.game["traits"]["flee"]
    armies.edit(entries.change_entry, ("kinds", "grunt"), {"trait": "flee-copy"})
    armies.delete("traits", "flee-copy")
    assert {it.trait for it in armies.position.kinds} == {None}
    with pytest.raises(Refusal, match=r"Charge is still in use\. .*Ambush, then follows"):
        armies.delete("traits", "charge")


def test_a_stats_default_keeps_its_sort_and_units_left_at_it_follow(new):
    new.set("stats", stats={"luck": "1.0", "rage": "1", "undead": "no", "size": "small, large"})
    new.edit(entries.change_entry, ("units", "grunt-1"), {"rage": 5, "luck": 0.5})
    shown = new.shown("stats")["opened"]["value"]["stats"]
    new.set("stats", stats=shown | {"rage": "2", "hp": "7"})
    assert repr(new.game["stats"]) == repr(
        {"luck": 1.0, "rage": 2, "undead": False, "size": ["small", "large"], "hp": 7}
    )
    assert [(it.rage, it.hp, it.max_hp) for it in new.position.enemies] == [(5, 7, 7), (2, 3, 3)]
    assert new.text == "Stats, units’ stats: set rage to 2 and set hp to 7."
    new.set("stats", stats={"luck": "false"})
    assert [it.luck for it in new.position.enemies] == [False, False]


def test_a_new_gait_gets_a_cost_on_each_terrain(armies):
    armies.set("movement", gaits=["light", "foot", "ski"])
    assert armies.game["terrain"]["m"]["costs"] == "2/3/3/1"


def test_a_trait_that_gains_a_waking_puts_its_units_to_sleep(new):
    new.set("traits", "fighter", wakes=["attacked"])
    assert moves(new) == []
    new.set("traits", "fighter", wakes=[])
    assert len(moves(new)) == 2


def test_the_board_follows_the_games_victory_and_terrain(new):
    new.set("victory", limit=3)
    assert new.position.goals.limit == 3
    new.set("victory", has_victory=False)
    assert new.position.goals is None
    new.add("terrain", label="Change forest")
    new.set("terrain", "f", cost=5)
    assert new.position.board.legend["f"].cost == 5


def test_a_games_own_keys_are_not_taken_for_a_units():
    designer = Designer(load(held(skills={"grow": {"sets": {"max_hp": "target.max_hp + 1"}}})))
    designer.set("about", title="Growth")
    assert designer.game["skills"] == {"grow": {"sets": {"max_hp": "target.max_hp + 1"}}}


def forms_of(designer):
    for part in designer.shown()["sections"]:
        for key in part["keys"][:2] if part["noun"] else [None]:
            yield designer.shown(*part["path"][1:], *[key] * part["noun"].isalpha())["opened"]


def test_every_key_of_a_game_file_has_a_form(new):
    parts = new.shown()["sections"]
    keys = {it["path"][-1] for it in parts} | {it["key"] for form in forms_of(new) for it in form["fields"]}
    assert set(GameFile.__dataclass_fields__) - keys == {"game"}


@pytest.mark.parametrize("name", game_names())
def test_a_form_that_is_sent_back_unchanged_changes_nothing(name):
    designer = copied(blank(name).scenario)
    before, forms = (
        repr(designer.game),
        [it for it in forms_of(designer) if it["path"][1] != "terrain"],
    )
    for form in forms:
        designer.set(*form["path"][1:], **form["value"])
    assert len(forms) > 9
    assert repr(designer.game) == before


def test_any_value_in_any_form_is_saved_or_refused(new):
    for part in new.shown()["sections"]:
        if part["noun"]:
            new.add(part["path"][1], label=part["fresh"][0])
    rows = {
        "path": ("game", *new.row("fighter", 1)),
        "fields": new.shown("traits", "fighter")["rows"]["fields"],
    }
    values = [
        None,
        "",
        "x",
        "1 +",
        -1,
        2,
        1.5,
        True,
        [],
        ["x"],
        [1, [2]],
        {},
        {"x": "1"},
        {"x": None},
        {"x": {}},
    ]
    chooser, outcomes = Random(1), set()
    for form in [*forms_of(new), rows]:
        for field in form["fields"]:
            for value in chooser.sample(values, 2):
                designer = Designer(new.scenario)
                try:
                    designer.set(*form["path"][1:], **{field["key"]: value})
                    outcomes.add(check_game(designer.game) == designer.position.game)
                except Refusal:
                    outcomes.add("refused")
    assert outcomes == {True, "refused"}
