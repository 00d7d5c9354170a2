"""Focus's monster types, decks, rooms and doors."""

import json

import pytest

from tests.editor.editing import Editor, blank
from tests.editor.test_next_battle import Evening
from webapp.editor import board_edits, entries, markers, token_edits
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.history.differences import difference_rows, differences
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner
from webapp.formats.scenario import Scenario, check_document
from webapp.formats.syntax import parse_toml
from webapp.rulesets import ruleset_for
from webapp.rulesets.focus.monsters import Action, Stats
from webapp.scenarios import samples
from webapp.server.scene import unveiled_board

VAULT = samples()["the-tallow-vault"]
LUNGE = {"id": "", "name": "Card", "initiative": 5, "actions": [{"attack": "+0"}]}


def two_rooms():
    """The hero's, and a closed one behind a door on D2."""
    editor = blank("focus", 7, 3)
    editor.edit(board_edits.paint, "#", ["D1", "D2", "D3"])
    editor.edit(markers.stamp, "hero", "A2")
    editor.edit(markers.put_markers, ("doors",), ["D2"])
    editor.edit(markers.put_markers, ("rooms",), ["F2"])
    editor.edit(entries.add_entry, ("monsters",), "New monster type")
    return editor


def names(position, hexes):
    return sorted(map(position.hex_name, hexes))


def waiting(position):
    return {it.id: position.hex_name(it.at) for it in position.waiting}


def form(editor, *path):
    return editor.view(path)["opened"]


def keys(editor, *path):
    return [it["key"] for it in form(editor, *path)["fields"]]


def cards_of(position, deck):
    return form(Editor(Scenario(VAULT.ruleset, position)), "decks", deck)["value"]["cards"]


def test_a_new_type_has_a_deck_of_its_name_and_plays_at_once():
    editor = two_rooms()
    editor.change("monsters", "monster", name="Ghoul")
    editor.edit(markers.stamp, "monster", "C2")
    assert [it.name for it in editor.position.decks] == ["Ghoul"]
    played = editor.run("enemy-turn")
    assert {"draw", "move", "attack"} <= {it["kind"] for it in played.steps}


def test_every_line_that_can_be_added_plays_and_so_does_all_that_its_menu_offers():
    editor = two_rooms()
    editor.edit(markers.stamp, "monster", "C2")
    start, (_, cards) = editor.position, form(editor, "decks", "monster")["fields"]
    line = next(it for it in cards["item"]["fields"] if it["key"] == "actions")["item"]
    assert {it["key"] for it in line["fields"]} == vars(Action()).keys()
    for _, fresh in line["fresh"]:
        offered = [it for it in line["fields"] if fresh.keys() & set(it.get("needs", fresh))]
        more = {
            it["key"]: [it["choices"][0][0]] if it["kind"] == "choices" else it.get("blank", True)
            for it in offered
        }
        for added in (fresh, more | fresh):
            editor.position = start
            editor.change("decks", "monster", cards=[LUNGE | {"actions": [{"attack": "+0"}, added]}])
            assert editor.run("enemy-turn").position.round == 2
    assert len(line["fresh"]) > 10


def test_a_form_holds_every_stat_and_sends_only_those_that_are_set():
    editor = Editor(VAULT)
    opened = form(editor, "monsters", "cutthroat")
    elite = next(it for it in opened["fields"] if it["key"] == "elite")
    assert {it["key"] for it in elite["fields"]} == vars(Stats(hp=1)).keys()
    assert opened["value"]["elite"] == {"hp": 6, "move": 3, "attack": 2, "range": 0, "defence": 1}
    assert opened["links"][0]["path"] == ["decks", "blades"]


@pytest.mark.parametrize("section", ["monsters", "decks", "rooms", "units", "waiting"])
def test_saving_a_form_as_it_came_changes_nothing(section):
    editor = Editor(VAULT)
    for entry in getattr(VAULT.position, section):
        editor.change(section, entry.id, **json.loads(json.dumps(form(editor, section, entry.id)["value"])))
    assert editor.text
    assert getattr(editor.position, section) == getattr(VAULT.position, section)


@pytest.mark.parametrize(("typed", "meant"), [(-1, "-1"), ("−1", "-1"), ("+ 1", "+1"), (3, 3)])
def test_a_sign_makes_a_change_however_it_is_typed(typed, meant):
    editor = two_rooms()
    editor.change("decks", "monster", cards=[LUNGE | {"actions": [{"move": typed}]}])
    assert editor.position.decks[0].cards[0].actions[0].move == meant


def test_a_fault_in_a_line_names_its_card():
    editor = Editor(VAULT)
    cards = form(editor, "decks", "blades")["value"]["cards"]
    cards[1]["actions"][0]["move"] = "far"
    with pytest.raises(Refusal, match=r"^Blades, Rush, move: "):
        editor.change("decks", "blades", cards=cards)


def test_a_level_starts_as_the_stats_above_and_holds_at_that_level():
    editor = two_rooms()
    editor.edit(markers.stamp, "monster", "C2")
    editor.change("monsters", "monster", levels=[{}])
    editor.change("monsters", "monster", levels=[*form(editor, "monsters", "monster")["value"]["levels"], {}])
    zero, one = form(editor, "monsters", "monster")["value"]["levels"]
    assert (zero["level"], one["level"], one["elite"]["hp"]) == (0, 1, 8)
    editor.change("monsters", "monster", levels=[zero, one | {"normal": {"hp": 9}}])
    editor.change("options", level=1)
    assert editor.position.enemies[0].hp == 9
    with pytest.raises(Refusal, match="twice"):
        editor.change("monsters", "monster", levels=[one, one])


def test_a_typed_monsters_form_has_only_what_is_its_own():
    editor = Editor(VAULT)
    assert keys(editor, "units", "porch-1") == ["name", "at", "hp", "max_hp", "monster", "ranks"]
    assert keys(editor, "waiting", "vault-1") == keys(editor, "units", "porch-1")
    assert not {"monster", "ranks", "type_hp"} & {*keys(editor, "units", "warden")}


def test_a_form_stays_with_a_monster_that_comes_to_wait():
    editor = two_rooms()
    editor.edit(markers.stamp, "monster", "C2")
    assert form(editor, "units", "monster-1")["value"]["ranks"] == ["normal"] * 3
    editor.change("units", "monster-1", ranks=["none", "elite", "elite"])
    assert (editor.position.enemies, form(editor, "units", "monster-1")["value"]["at"]) == ([], "C2")
    editor.edit(markers.stamp, "hero", "A1")
    editor.edit(markers.stamp, "hero", "A3")
    assert [it.hp for it in editor.position.enemies] == [8]


def test_a_monster_takes_the_name_and_stats_of_another_type():
    editor = Editor(VAULT)
    editor.change("units", "porch-1", monster="witch")
    witch = editor.position.by_id["porch-1"]
    assert (witch.name, witch.hp, witch.number <= 2) == ("Candle witch", 9, True)


def test_a_tap_fills_a_room_up_to_its_walls_and_doors():
    position = two_rooms().position
    assert names(position, position.hidden) == [f"{column}{row}" for column in "EFG" for row in "123"]
    assert position.board.terrain(position.doors[0]).enter == "all"
    with pytest.raises(Refusal, match="Hero"):
        two_rooms().edit(markers.put_markers, ("rooms",), ["B2"])


def test_a_new_room_inside_an_open_one_is_hidden():
    editor = two_rooms()
    editor.change("rooms", "room", closed=False)
    editor.edit(markers.put_markers, ("rooms",), ["G1", "G2"])
    assert names(editor.position, editor.position.hidden) == ["G1", "G2"]


def test_a_closed_room_is_furnished_as_an_open_one_is():
    editor = two_rooms()
    editor.edit(markers.stamp, "monster", "G1")
    editor.edit(markers.stamp, "monster", "G2")
    editor.edit(markers.shift, "monster-1", "F1")
    editor.edit(markers.put_markers, ("traps",), ["E2"])
    assert waiting(editor.position) == {"monster-1": "F1", "monster-2": "G2"}
    for edit in (
        (markers.stamp, "monster", "G2"),
        (markers.shift, "monster-1", "G2"),
        (board_edits.paint, "#", ["G2"]),
    ):
        with pytest.raises(Refusal):
            editor.edit(*edit)
    shown = unveiled_board(editor.ruleset, editor.position)
    assert ({it["at"] for it in shown["tokens"]}, shown["board"]["rows"][1]) == ({"F1", "G2"}, "....t..")
    editor.edit(markers.erase, ["G2", "E2"])
    position = editor.position
    assert (waiting(position), position.traps, len(position.hidden)) == ({"monster-1": "F1"}, (), 9)


def test_opening_and_closing_a_room_loses_nothing():
    editor = Editor(VAULT)
    editor.change("rooms", "vault", closed=False)
    assert "vault-1" in editor.position.by_id
    editor.change("rooms", "vault", closed=True)
    assert waiting(editor.position) == waiting(VAULT.position)


SECRET_EDITS = [
    (markers.stamp, "witch", "O4"),
    (markers.shift, "vault-1", "O4"),
    (markers.erase, ["P4"]),
    (markers.put_markers, ("traps",), ["O4"]),
    (board_edits.paint, "t", ["O4"]),
    (board_edits.resize, "odd-r", 14, 7),
    (token_edits.style_tokens, "witch", {"colour": "#112233"}),
    (entries.change_entry, ("waiting", "vault-1"), {"hp": 3}),
    (entries.change_entry, ("waiting", "porch-3"), {"at": "O4"}),
    (entries.change_entry, ("monsters", "witch"), {"name": "Old witch"}),
    (entries.change_entry, ("decks", "candles"), {"name": "Witchery"}),
    (entries.change_entry, ("rooms", "vault"), {"name": "Witch’s den"}),
    (entries.delete_entry, ("waiting", "vault-1")),
]


@pytest.mark.parametrize("edit", SECRET_EDITS, ids=lambda it: f"{it[0].__name__} {it[1]}")
def test_neither_a_sentence_nor_a_comparison_names_what_is_in_a_closed_room(edit):
    editor = Editor(VAULT)
    editor.edit(*edit)
    told = (
        f"{editor.text} {difference_rows(differences(ruleset_for, VAULT.position, editor.position))}".lower()
    )
    assert editor.position != VAULT.position
    assert [word for word in ("witch", "candle", "imp", "trap", "o4") if word in told] == []


def test_a_sheet_of_types_is_imported_without_naming_those_unmet():
    editor = Editor(VAULT)
    editor.import_roster(
        ("monsters",), "Name,Deck,Normal HP,Elite HP\nCandle witch,Candles,11,15\nLich,Blades,6,9"
    )
    assert [(it.deck, it.elite.hp) for it in editor.position.monsters[2::2]] == [
        ("candles", 15),
        ("blades", 9),
    ]
    assert ("witch" in editor.text, "Lich" in editor.text) == (False, False)


def test_resizing_keeps_rooms_doors_and_those_who_wait_in_place():
    editor, before = Editor(VAULT), VAULT.position
    after = editor.edit(board_edits.resize, "odd-r", 20, 11) and editor.position
    assert (waiting(after), names(after, after.doors)) == (waiting(before), ["F4", "L4"])
    assert names(after, after.hidden) == names(before, before.hidden)
    editor.edit(board_edits.resize, "odd-r", 11, 7)
    assert ([it.id for it in editor.position.rooms], len(editor.position.doors)) == (["vats"], 1)
    assert [*waiting(editor.position)] == ["porch-3", "vats-1", "vats-2", "vats-3"]


@pytest.mark.parametrize("path", [("monsters", "cutthroat"), ("monsters", "witch"), ("decks", "candles")])
def test_what_is_in_use_cannot_be_deleted(path):
    with pytest.raises(Refusal, match="still used by"):
        Editor(VAULT).edit(entries.delete_entry, path)


def test_a_type_that_is_summoned_or_has_fallen_cannot_be_deleted():
    editor = Editor(VAULT)
    for unit in ("vault-2", "vault-3"):
        editor.edit(entries.delete_entry, ("waiting", unit))
    with pytest.raises(Refusal, match="Pinch a wick"):
        editor.edit(entries.delete_entry, ("monsters", "imp"))
    editor = two_rooms()
    editor.edit(markers.stamp, "monster", "C2")
    editor.run("wound:monster-1:9")
    with pytest.raises(Refusal, match="still used by"):
        editor.edit(entries.delete_entry, ("monsters", "monster"))


def _without_drawn_card(position):
    drawn = [it.card for it in position.this_round.drawn.values()]
    return ("decks", "blades"), {
        "cards": [it for it in cards_of(position, "blades") if it["id"] not in drawn]
    }


def _without_lines(position):
    return ("decks", "blades"), {"cards": [it | {"actions": []} for it in cards_of(position, "blades")]}


@pytest.mark.parametrize(
    "change",
    [
        _without_drawn_card,
        _without_lines,
        lambda _: (("monsters", "cutthroat"), {"deck": "slings", "name": "Thug"}),
        lambda _: (("monsters", "cutthroat"), {"deck": None, "elite": None}),
    ],
)
def test_a_round_plays_on_from_a_change_at_any_step(change):
    editor = Editor(VAULT)
    editor.run("place:warden:D4", "enemy-turn")
    steps = list(Runner(VAULT.ruleset, lambda _: Reply(None)).run(editor.position, Call.parse("enemy-turn")))
    assert {"draw", "attack"} <= {it.kind for it in steps}
    for step in steps[:-1]:
        editor.position = step.position
        editor.edit(entries.change_entry, *change(step.position))
        position = editor.position
        assert all(
            position.drawn_card(it) for it in position.enemies if it.monster in position.this_round.drawn
        )
        assert editor.run("enemy-turn").position.round == 3


def test_next_battle_keeps_edits_to_types_and_decks_and_no_wounds():
    evening = Evening(VAULT)
    evening.play("enemy-turn", "wound:porch-1:1", "wound:porch-2:2", "open:F4")
    stats = {"name": "Thug", "normal": {"hp": 6}, "elite": {"hp": 10}}
    evening.edit(entries.change_entry, ("monsters", "cutthroat"), stats)
    assert [evening.game.position.by_id[it].hp for it in ("porch-1", "porch-2")] == [5, 8]
    evening.edit(entries.change_entry, ("decks", "blades"), {"name": "Clubs", "cards": [LUNGE]})
    evening.edit(entries.change_entry, ("units", "vats-2"), {"ranks": ["elite"] * 3})
    evening.edit(entries.delete_entry, ("units", "vats-1"))
    evening.edit(markers.stamp, "imp", "O4")
    fresh = evening.next_battle()
    assert not evening.game.view.step.get("reasons")
    assert [(it.name, it.hp, it.max_hp) for it in fresh.enemies] == [("Thug", 6, 6), ("Thug", 10, 10)]
    assert (fresh.decks[0].name, len(fresh.decks[0].cards), fresh.discards) == ("Clubs", 1, {})
    held = {it.id: it for it in fresh.waiting}
    assert (held["vats-2"].hp, "vats-1" in held, "O4" in waiting(fresh).values()) == (6, False, True)
    assert (fresh.hidden, fresh.this_round) == (VAULT.position.hidden, VAULT.position.this_round)


@pytest.mark.parametrize(
    ("typed", "meant"), [("+1", "+1"), ("-1", "-1"), ("−1", "-1"), ("-0", "+0"), ("1", 1)]
)
def test_a_files_signed_number_needs_no_quotes(typed, meant):
    text = f"""format = 1
    ruleset = "focus"
    board.map = ". ."
    units = [{{ id = "a", side = "player", at = "A1", attack = +3, name = "x = +1 y" }}]
    [[decks]]
    id = "d"
    [[decks.cards]]
    id = "c"
    initiative = 5
    actions = [{{ move = {typed} }}, {{ attack = 2, targets={typed}}}]
    """
    position = check_document(parse_toml(text)).position
    move, attack = position.decks[0].cards[0].actions
    assert (move.move, attack.targets) == (meant, meant)
    assert (type(position.units[0].attack), position.units[0].name) == (int, "x = +1 y")
