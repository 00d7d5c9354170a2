from tests.rulesets.voyage.seas import brig, duel, foe, moves_from, random_sea, reaver, sea
from tests.support import play
from webapp.rulesets.voyage import RULESET

GEOMETRY = RULESET.geometry


def names(position, places):
    return " ".join(map(position.hex_name, sorted(places)))


def test_the_wake_zone_is_the_engagement_range_less_ports_and_land():
    position = sea(foe("D1"), brig("J1", "eel"), rows=". P L . S . . . . .").position
    assert names(position, GEOMETRY.wake_zone(position, "foe")) == "A1 E1 F1 G1"
    assert not GEOMETRY.wake_zone(position, "eel")


def test_an_enemy_threatens_just_the_hexes_that_its_best_roll_fires_on():
    rows, rolls = ". . . . . / . . . S . / . . P . . / . L . . .", "move move damage"
    position = duel(foe("B2"), rolls=rolls, rows=rows).position
    water = [at for at in range(20) if position.board.terrain(at).admits(False) and at not in position.by_hex]
    hit = {
        at
        for at in water
        if play(duel(foe("B2"), brig(position.hex_name(at)), rolls=rolls, rows=rows)).targets
    }
    assert GEOMETRY.threat(position, position.by_id["foe"]) == hit
    assert 0 < len(hit) < len(water)


def test_conditions_and_dice_limit_a_threat():
    def threat(dice, *conditions):
        position = sea(foe("A1", conditions=list(conditions)), cards=[reaver(dice=dice)]).position
        return names(position, GEOMETRY.threat(position, position.by_id["foe"]))

    assert [threat(2), threat(2, "rooted"), threat(2, "disarmed"), threat(0)] == ["B1 C1 D1", "B1 C1", "", ""]


def test_a_players_ship_threatens_its_range_from_any_stop():
    position = sea(brig("C1", facing="e", move=1, range=2), rows=". S . . . . .").position
    assert names(position, GEOMETRY.threat(position, position.by_id["brig"])) == "B1 C1 D1 E1 F1"


def test_the_ruler_counts_turns_and_lets_ships_block_sight():
    position = sea(foe("A1", "w"), brig("B1"), rows=". . . L .").position
    assert GEOMETRY.route(position, position.by_id["foe"], 0, 2).cost == 5
    assert GEOMETRY.route(position, None, 2, 0).cost == 2
    assert GEOMETRY.route(position, None, 2, 4) is None
    assert (GEOMETRY.sight(position, 0, 1).blocked_by, GEOMETRY.sight(position, 0, 2).blocked_by) == (
        "",
        "Brig on B1",
    )


def test_reach_gives_true_costs():
    checked = 0
    for seed in range(20):
        position = random_sea(seed).position
        for ship in position.units:
            most = position.card_of(ship).dice if ship.card else ship.move
            dearest_first = sorted(moves_from(position, ship.pose).items(), key=lambda pair: -pair[1])
            stops = {at: n for (at, _), n in dearest_first if n <= most and at not in position.by_hex}
            assert RULESET.geometry.reach(position, ship) == stops
            checked += 1
    assert checked
