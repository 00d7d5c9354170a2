import pytest

from tests.editor.editing import blank
from tests.support import MemoryGame
from webapp.editor import board_edits, entries, markers
from webapp.editor.draft import Draft
from webapp.engine.definition.documents import write_position
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples


class Evening(MemoryGame):
    def play(self, *calls):
        for call in calls:
            self.run(call)
            self.go("last")
        return self.game.position

    def edit(self, make, *arguments):
        step = make(Draft(self.ruleset, self.game.position), *arguments)
        self.do(self.game.edit(Runner(self.ruleset), [step], correcting=False))

    def next_battle(self):
        return self.do(self.game.next_battle()).position


def hexes_by_id(position):
    return {unit.id: position.hex_name(unit.at) for unit in position.units}


def free_hexes(evening):
    position = evening.game.position
    board = evening.ruleset.visible_board(position)
    free = (
        at for at in range(board.grid.size) if at not in position.by_hex and board.terrain(at).enter == "all"
    )
    return map(position.hex_name, free)


def duel():
    evening = Evening(blank().scenario)
    evening.play("add:hero:A1", "add:grunt:H1", "add:grunt:H3")
    return evening


@pytest.mark.parametrize("name", samples())
def test_what_was_removed_added_and_moved_before_the_first_turn_stays(name):
    evening = Evening(samples()[name])
    first, *_, last = evening.game.position.players
    one, other, *_ = free_hexes(evening)
    ready = evening.play(f"add:{first.id}:{one}", f"remove:{last.id}", f"place:{first.id}:{other}")
    evening.play("enemy-turn")
    assert hexes_by_id(evening.next_battle()) == hexes_by_id(ready)


def test_blows_before_the_first_turn_are_no_part_of_the_set_up():
    evening = duel()
    evening.play("wound:grunt-1:2", "wound:grunt-2:9", "add:archer:G2", "place:grunt-1:F1", "enemy-turn")
    fresh = evening.next_battle()
    assert hexes_by_id(fresh) == {"hero-1": "A1", "grunt-1": "F1", "grunt-2": "H3", "archer-1": "G2"}
    assert ([unit.hp for unit in fresh.enemies], fresh.fallen) == ([5, 5, 3], ())


def test_a_kind_changed_in_mid_battle_reaches_the_wounded_and_the_fallen():
    evening = duel()
    evening.play("enemy-turn", "wound:grunt-1:2", "wound:grunt-2:9")
    evening.edit(entries.change_entry, ("kinds", "grunt"), {"hp": 8})
    assert [(unit.hp, unit.max_hp) for unit in evening.next_battle().enemies] == [(8, 8), (8, 8)]


def test_the_partys_start_does_not_creep_from_battle_to_battle():
    evening = duel()
    evening.play("enemy-turn")
    evening.next_battle()
    evening.play("move:hero-1:B1", "remove:grunt-2", "enemy-turn")
    assert hexes_by_id(evening.next_battle()) == {"hero-1": "A1", "grunt-1": "H1"}


def test_an_edit_that_does_not_fit_the_start_is_named_and_the_others_stay():
    evening = duel()
    evening.play("enemy-turn")
    evening.edit(board_edits.paint, "#", ["H1"])
    evening.edit(markers.stamp, "archer", "C3")
    fresh = evening.next_battle()
    assert (hexes_by_id(fresh)["grunt-1"], hexes_by_id(fresh)["archer-1"]) == ("H1", "C3")
    assert "H1" in evening.game.view.step["reasons"][0]


def test_a_card_changed_in_a_later_act_leaves_the_first_acts_deck():
    evening = Evening(sample := samples()["the-lantern-strait"])
    evening.play("next-act", "spawn-ship", "enemy-turn")
    card = next(card for card in sample.position.cards if card.act == 2)
    evening.edit(entries.change_entry, ("cards", card.id), {"count": card.count + 1})
    fresh = evening.next_battle()
    assert (fresh.voyage.act, fresh.card_by_id[card.id].count) == (1, card.count + 1)
    assert sorted(fresh.voyage.deck) == sorted(sample.position.voyage.deck)


@pytest.mark.parametrize("name", samples())
def test_an_edit_in_mid_battle_brings_nothing_else_along(name):
    plain, edited = Evening(samples()[name]), Evening(samples()[name])
    for evening in (plain, edited):
        evening.play(*["deploy"] * (evening.game.position.ruleset == "pool"), "enemy-turn", "enemy-turn")
    edited.edit(entries.change_entry, (), {"title": "Ours"})
    assert write_position(edited.next_battle()) == write_position(plain.next_battle()) | {"title": "Ours"}
