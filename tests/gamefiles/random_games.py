"""Game files made at random, from every word there is. Some have faults."""

from random import Random

from tests.gamefiles.playing import battle, random_units
from tests.hexes.boards import random_board
from webapp.gamefiles.functions import FUNCTIONS
from webapp.gamefiles.measures import MEASURES
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.sorts import Sort
from webapp.gamefiles.targets import USUAL_PREFERENCES, usual_targets
from webapp.gamefiles.verbs import VERBS

TARGETS = usual_targets(GameFile(game=1, title="Any", traits={}, markers={"noise": 1}))
NUMBERS = [
    "0",
    "1",
    "2",
    "0.5",
    "infinity",
    "round",
    "alarm",
    "self.hp",
    "self.heat",
    "self.squad.sight",
    "self.moved",
]


class Writer:
    def __init__(self, seed):
        self.rng, self.own = Random(seed), ["0"]

    def some(self, chance, **keys):
        """Each key with that chance. A list is picked from, and a function called."""
        given = {key.rstrip("_"): it for key, it in keys.items() if self.rng.random() < chance}
        return {key: it() if callable(it) else self.rng.choice(it) for key, it in given.items()}

    def value(self, sort, names, depth):
        pick = self.rng.choice
        if self.rng.random() < 0.003:
            sort = pick([*Sort])
        if sort & Sort.NUMBER:
            return self.number(names, depth - 1)
        if sort & Sort.PIECE:
            return pick([*names * 8, "self.unit", *(["self.base"] if Sort.PLACE in sort else [])])
        if sort & Sort.WORD:
            return repr(pick([*MEASURES]))
        source = pick([word for word, it in TARGETS.items() if it.gives != "places"] + ["self.passengers"])
        return (
            source if sort == Sort.UNITS else f"[{self.number([*names, 'it'], depth - 1)} for it in {source}]"
        )

    def number(self, names, depth=2):
        pick, form = self.rng.choice, self.rng.randrange(6) if depth > 0 else 0
        if form <= 1:
            stat = pick(["hp", "attack", "heat", "flying", "terrain.cover", "range", "base.hq"])
            return pick([f"{pick(names)}.{stat}", pick(NUMBERS), pick(self.own)])
        if form <= 3:
            sign = pick(
                ["+", "-", "*", "/", "%", "**", "<", ">=", "==", "!=", "and", "or", "and not", "if worn else"]
            )
            return f"({self.number(names, depth - 1)} {sign} {self.number(names, depth - 1)})"
        name = pick([*FUNCTIONS])
        takes = FUNCTIONS[name].takes[: {"min": 2, "max": 2, "effects": 1}.get(name)]
        call = f"{name}({', '.join(self.value(sort, names, depth) for sort in takes)})"
        return call if FUNCTIONS[name].gives == Sort.NUMBER else f"count({call})"

    def mine(self):
        return self.number(["self"])

    def aimed(self):
        return self.number(["self", "target"])

    def preference(self):
        return self.rng.choice([*USUAL_PREFERENCES, f"least {self.aimed()}", f"most {self.aimed()}"])

    def row(self):
        do = self.rng.choice([*VERBS, "attack", "attack", "advance", "advance"])
        verb = VERBS[do]
        words = [
            it for it in TARGETS if verb.needs == "anything" or TARGETS[it].gives in ("foes", verb.needs)
        ]
        keys = self.some(
            0.35,
            on=[*words, "marked"],
            where=lambda: [self.aimed()],
            prefer=lambda: [self.preference()],
            by=[*MEASURES],
            avoid=[["threat"], ["zones"], ["woods", "friends"]],
            range=[2, [2, 4]],
            reads_on=[True],
            needs_route=[True],
            skill=["hex", "heal"],
            uses=["move", "attack", "nothing"],
            on_hit=["hex"],
            hits_all=[True],
            blast=[1, 3],
            sets=lambda: {self.rng.choice(["hp", "heat", "alarm"]): self.mine()},
            becomes=["one", "two"],
            replaces=[True],
        ) | {"marker": "noise", "kind": "wisp", "says": "{unit} stares at {target}."}
        if keys.get("on", verb.on) in TARGETS and TARGETS[keys.get("on", verb.on)].gives == "places":
            keys |= {"prefer": ["most distance"], "where": [self.rng.choice(["true", "terrain.cost == 1"])]}
        general = self.some(0.25, if_=[self.mine(), "d4 > 2", "worn"], roll=[[1, 3]])
        return {"do": do, **general, **{key: it for key, it in keys.items() if key in verb.takes}}

    def trait(self, **more):
        wakes = [["sees-foe", "squadmate"], ["sees-woods"], [self.mine()]]
        return {"rows": [self.row() for _ in range(self.rng.randint(1, 5))]} | self.some(
            0.25, wakes=wakes, **more
        )

    def game(self):
        formulas, self.own = {"mood": self.mine()}, ["mood", "worn"]
        changes = lambda: {self.rng.choice(["hp", "heat", "max_hp", "move", "flying", "alarm"]): self.mine()}  # noqa: E731
        plain = ["true", "target.hp > 1", "distance(self, target) == 1"]
        return {
            "game": 1,
            "title": "Random",
            "stats": {"heat": 0},
            "dice": {"d4": 4},
            "tracks": {"alarm": 3},
            "markers": {"noise": self.rng.randrange(3)},
            "formulas": formulas,
            "movement": self.some(
                0.3,
                zone_of_control=[True],
                passes_friends=[False],
                passes_foes=[True],
                moves_after_attack=self.mine,
                threat_by=["walk"],
                equal_hexes=["stay"],
            ),
            "sight": self.some(0.3, by=["costs"], range=[0, 9], arc=[120], needed_to_attack=[True]),
            "combat": self.some(
                0.3,
                damage=["table", "d4 + heat", self.aimed()],
                can_harm=plain,
                counters=plain,
                simultaneous=[True],
            ),
            "turn": self.some(
                0.3,
                order=lambda: [f"most {self.mine()}"],
                acts=["one-action"],
                passes_over=["heat == 3"],
                ties=["players", "die"],
                equal_targets=["tie"],
                begins=changes,
            ),
            "after": self.some(0.25, attack=changes, counter=changes, cast=changes, capture=changes),
            "targets": {
                "woods": {"terrain": "f"},
                "marked": self.some(
                    0.4,
                    where=lambda: [self.aimed()],
                    least=self.aimed,
                    margin=[1],
                    prefer=lambda: [self.preference()],
                    one=[True],
                ),
            },
            "skills": {
                "hex": {"turns": 2}
                | self.some(
                    0.5,
                    sets=changes,
                    each_turn=changes,
                    amount=self.aimed,
                    condition=["stunned", "hidden"],
                    adds=[{"move": -2}],
                    push=[2, -1],
                ),
                "heal": {"on": "friends"} | self.some(0.5, sets=changes, removes=[["hex"]]),
            },
            "traits": {
                "one": self.trait(then=["two"]),
                "two": self.trait(draws=[{"card": 2, "blank": 1}]),
                "card": self.trait(adds=[{"move": -2, "range": 1}], reshuffles=[True]),
                "blank": {},
            },
        } | self.some(0.3, victory=lambda: self.some(0.4, limit=[1], won=self.mine, lost=["round > 2"]))


def random_file(seed):
    return Writer(seed).game()


def random_battle_of(file, seed):
    rng = Random(seed)
    board, spots = random_board(rng, "......frb~#", longest=6, least_open=8)
    units = random_units(rng, {**file, "traits": {"one": {}, "two": {}}}, spots)
    for unit in units:
        unit |= {"captures": rng.random() < 0.5, "squad": rng.choice([None, "band", "fort"])}
    units[2] |= {"capacity": 2, "passengers": [{"id": "rider", "captures": True}]}
    fort = {"id": "fort", "at": spots[rng.choice([3, 5])], "trait": "one", "reserves": [{"id": "guard"}]}
    keys = {
        "squads": [{"id": "band", "waypoints": spots[5:]}],
        "bases": [fort, {"id": "town", "at": spots[6], "side": "player"}],
        "kinds": [{"id": "wisp", "hp": 1}],
    }
    walls = [] if file["sight"].get("by") else board["walls"]
    return battle(file, *units, **board | {"walls": walls}, **keys, seed=seed)
