from tests.rulesets.pool.encounters import adventurer, encounter, enemy, random_encounter
from tests.rulesets.pool.test_properties import steps_from
from webapp.rulesets.pool import RULESET

GEOMETRY = RULESET.geometry


def names(battle, places):
    return " ".join(map(battle.hex_name, sorted(places)))


def test_a_threat_is_range_from_any_stop_for_either_side():
    units = (
        adventurer("A1", move=1),
        enemy("H1", range=[2, 2], move=1),
        enemy("J1", "rat", conditions=["disarmed"]),
    )
    battle = encounter(*units).position
    assert [names(battle, GEOMETRY.threat(battle, unit)) for unit in battle.units] == [
        "A1 B1 C1",
        "E1 F1 G1 I1 J1",
        "",
    ]


def test_the_ruler_counts_range_through_units_and_steps_round_them():
    battle = encounter(adventurer("A1"), enemy("B1"), rows=". . . # . / f f . . .").position
    start, beyond, far = map(battle.board.grid.parse, ["A1", "C1", "E1"])
    assert (GEOMETRY.distance(battle, start, beyond), GEOMETRY.distance(battle, start, far)) == (2, 5)
    assert GEOMETRY.route(battle, battle.by_id["hero"], start, beyond).cost == 3


def test_sight_goes_by_tiles(snapshot):
    tiles = [
        {"id": "hall", "hexes": ["A1", "B1"]},
        {"id": "stair", "hexes": ["C1"]},
        {"id": "yard", "hexes": ["D1"]},
    ]
    battle = encounter(adventurer("A1"), tiles=tiles, rows=". # . .").position
    assert GEOMETRY.sight(battle, 0, 2).blocked_by == ""
    assert GEOMETRY.sight(battle, 0, 3).blocked_by == snapshot


def test_what_a_hidden_tile_holds_changes_no_measure():
    def measures(rows, *lurkers):
        tiles = [{"id": "vault", "hexes": ["B1", "C1"], "revealed": False}]
        battle = encounter(adventurer("A1", range=3), *lurkers, tiles=tiles, rows=rows).position
        hero, pairs = battle.by_id["hero"], [(a, b) for a in range(8) for b in range(8)]
        threat = GEOMETRY.threat(battle, hero)
        assert battle.hidden.isdisjoint(threat)
        ruler = [
            (GEOMETRY.distance(battle, *p), GEOMETRY.route(battle, None, *p), GEOMETRY.sight(battle, *p))
            for p in pairs
        ]
        return threat, ruler

    assert measures(". . . . / . . . .", enemy("B1", flying=True)) == measures(". # ~ . / . . . .")


def test_reach_gives_true_costs():
    for seed in range(20):
        battle = random_encounter(seed).position
        assert battle.in_play
        for unit in battle.in_play:
            walls = {at for at in range(30) if not battle.board.terrain(at).admits(unit.flying)}
            walk = steps_from(battle, unit.at, walls | battle.hidden | set(battle.by_hex))
            assert RULESET.geometry.reach(battle, unit) == {at: n for at, n in walk.items() if n <= unit.move}
