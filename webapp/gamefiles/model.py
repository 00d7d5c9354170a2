"""What a game file can say. The docstrings here are its reference in the manual."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, PlainValidator, StringConstraints

from webapp.engine import Model, conditions
from webapp.engine.model.fields import (
    LARGEST_NUMBER,
    Count,
    Flag,
    Id,
    Name,
    Positive,
    Prose,
    Range,
    RangeField,
    matching,
)
from webapp.engine.model.terrain import Colour, Symbol, TerrainGlyph
from webapp.hexes.board import Entry
from webapp.mechanics.selection import Ties

MOST_ENTRIES = 200
LONGEST_FORMULA = 600
Limited = Field(max_length=MOST_ENTRIES)

Formula = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_FORMULA),
    BeforeValidator(lambda it: str(it).lower() if isinstance(it, int | float) else it),
    Field(json_schema_extra={"format": "formula"}),
]
Word = Annotated[str, matching(r"[^\W_][\w-]{0,39}", "should be one word, of letters, digits and hyphens")]
StatName = Annotated[str, matching(r"[a-z][a-z0-9_]{0,39}", "should be lower-case letters, digits and _")]
Sentence = Annotated[Prose, StringConstraints(max_length=400)]
Number = Annotated[float, Field(strict=True, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Costs = Annotated[
    str, matching(r"(x|[1-9]\d?)(/(x|[1-9]\d?))*", 'should be costs from 1 to 99 or x, like "2/1/x"')
]


def _parse_stat(value: object) -> object:
    if isinstance(value, list) and value and all(isinstance(it, str) and 0 < len(it) <= 40 for it in value):
        return tuple(dict.fromkeys(value))
    if isinstance(value, str) and 0 < len(value) <= 40:
        return (value,)
    if isinstance(value, int | float) and abs(value) <= LARGEST_NUMBER:
        return value
    raise ValueError(f"should be a number up to {LARGEST_NUMBER}, true or false, or a list of words")


def _parse_faces(value: object) -> Range:
    """Unlike a range, one number is that face alone."""
    ends: list[Any] = list(value) if isinstance(value, list | tuple) else [value, value]
    if len(ends) != 2 or any(type(it) is not int for it in ends) or not 1 <= ends[0] <= ends[1]:
        raise ValueError("should be a face of the die, or a least and a most like [1, 3]")
    return Range(*ends)


def _parse_sight(value: object) -> object:
    if value == "x" or (type(value) is int and 0 <= value <= LARGEST_NUMBER):
        return value
    raise ValueError('should be a whole number, or "x" if it blocks any sight')


Stat = Annotated[
    Any,
    PlainValidator(_parse_stat, json_schema_input_type=bool | int | float | str | list[str]),
    PlainSerializer(lambda value: list(value) if isinstance(value, tuple) else value),
]
SightCost = Annotated[
    Any,
    PlainValidator(_parse_sight, json_schema_input_type=int | Literal["x"]),
    PlainSerializer(lambda it: it),
]
Faces = Annotated[
    Range,
    PlainValidator(_parse_faces, json_schema_input_type=int | tuple[int, int]),
    PlainSerializer(lambda it: it.most if it.least == it.most else list(it)),
]
Stats = Annotated[Mapping[StatName, Stat], Limited]
Changes = Annotated[Mapping[StatName, Formula], Limited]
Adds = Annotated[Mapping[StatName, Annotated[int, Field(strict=True, ge=-99, le=99)]], Limited]
Formulas = Annotated[tuple[Formula, ...], Limited]


class Part(Model):
    __pydantic_config__ = ConfigDict(extra="forbid", use_attribute_docstrings=True)


@dataclass(frozen=True, kw_only=True)
class Row(Part):
    """One line of a trait. A unit carries out the first row that fits."""

    condition: Annotated[Formula | None, Field(alias="if")] = None
    """A condition's name, or a formula about the unit."""
    roll: Faces | None = None
    """The row is read only on these results, like `[1, 3]` or `6`.

    A unit throws each die once a turn, when first needed.
    """
    die: Word | None = None
    """Which of the game's `dice` that is. The first, if left out."""
    do: Annotated[
        Word, BeforeValidator(lambda it: it.lower().replace("_", "-") if isinstance(it, str) else it)
    ]
    """A verb."""
    on: Word | None = None
    """A target word. Each verb has its usual one."""
    where: Formulas = ()
    """Conditions or formulas that a target must meet."""
    prefer: Formulas = ()
    """Preferences, or `least` or `most` and a formula, like `"least hp"`.

    A later one only breaks a tie that the earlier ones leave.
    """
    by: Literal["route", "walk", "terrain", "detour", "distance"] | None = None
    """How a move toward a target is measured. By `route`, if left out."""
    avoid: Annotated[tuple[Word, ...], Limited] = ()
    """Hexes on which a move does not stop: `threat`, `zones`, or those of a target word."""
    range: RangeField | None = None
    """The range to hold, or how far off the target may be. For `cast` and `clear`, 1 if left out."""
    reads_on: Flag = False
    """A unit that can get no closer has usually spent its move. With this, later rows may still move it."""
    needs_route: Flag = False
    """The row fits only if its measure leads all the way to the target's own hex."""
    skill: Word | None = None
    """What `cast` uses, if not the unit's own `skill`."""
    on_hit: Word | None = None
    """A skill that an attack also uses, on each unit that it damages and leaves standing."""
    hits_all: Flag = False
    """It hits every target that the row finds, and not only the best."""
    blast: Count = 0
    """It also hits those within this many hexes of its target: any unit for an attack, or else those on
    whom the skill can be used.
    """
    sets: Changes = field(default_factory=dict)
    """The unit's own new stats, or tracks, like `{ alarm = "alarm + 1" }`."""
    becomes: Word | None = None
    """The trait that the unit has from now on."""
    marker: Word | None = None
    """Which of the game's `markers` `drop` puts down."""
    replaces: Flag = False
    """Any other marker of that sort comes off the board."""
    kind: Id | None = None
    """What `spawn` brings: the id of one of the scenario's `kinds`."""
    says: Sentence | None = None
    """What `say` tells the table. `{unit}` and `{target}` stand for their names."""
    uses: Literal["move", "attack", "nothing"] | None = None
    """Which part of its turn the row takes, if not its verb's usual one.

    A row that uses `nothing` is carried out at most once a turn.
    """
    words: Sentence | None = None
    """The row as the Trait panel shows it, in place of the sentence that its keys make."""
    rule: Word | None = None
    """One of the game's `rules`, which the row's steps cite."""
    text: Prose | None = None
    """The text of the row's own rule, in place of `rule`."""
    source: Name | None = None
    """Where that rule is printed. Without a source, it is a house default."""


@dataclass(frozen=True, kw_only=True)
class Trait(Part):
    """How an enemy behaves. A card is a trait too."""

    name: Name = ""
    """As the page shows it. Its key, if left out."""
    wakes: Annotated[tuple[Formula, ...], Limited] = ()
    """Any one wakes it: `sees-foe`, `sees-` and a target word, `squadmate`, `attacked`, or a condition.
    With none it starts awake. An attack always wakes it."""
    rows: Annotated[tuple[Row, ...], Limited] = ()
    """What it does, the most wanted first."""
    draws: Annotated[Mapping[Word, Annotated[int, Field(strict=True, ge=1, le=99)]], Limited] = field(
        default_factory=dict
    )
    """A deck: the copies of each card, like `{ prowl = 3, howl = 1 }`.

    Each enemy draws one a turn, and reads its rows after the trait's own. All with this trait share the deck.
    """
    then: Word | None = None
    """Another trait, whose rows are read after these."""
    adds: Adds = field(default_factory=dict)
    """On a card: what it adds to stats for this turn, like `{ move = 1 }`."""
    reshuffles: Flag = False
    """On a card: the discards go back into the deck once it is drawn.

    They do anyway when the deck runs out.
    """
    squad_stats: Stats = field(default_factory=dict)
    """Its own defaults for the game's `squad_stats`, and for `sight`."""


@dataclass(frozen=True, kw_only=True)
class Condition(Part):
    """A named formula that is true or false."""

    test: Annotated[Formula, Field(alias="if")]
    """The formula."""
    words: Name | None = None
    """How it reads after "if": `worn`, or a clause like `no foe is near`."""
    otherwise: Sentence | None = None
    """What follows a name when it is false, like `has no net left`."""
    meaning: Sentence | None = None
    """A sentence for the Trait panel."""


@dataclass(frozen=True, kw_only=True)
class Preference(Part):
    """A named way to rank targets, or enemies in the turn order. Give one of `least`, `most` and `first`."""

    least: Formula | None = None
    """Those with the least of this go first."""
    most: Formula | None = None
    """Those with the most of this go first."""
    first: Formula | None = None
    """Those of whom this is true go first."""
    words: Name | None = None
    """How a row names it, like `weakest`."""
    says: Sentence | None = None
    """What follows a name in a reason, with `{}` for the number: `has lost {}% of its troops`."""
    meaning: Sentence | None = None
    """A sentence for the Trait panel."""


@dataclass(frozen=True, kw_only=True)
class Targets(Part):
    """A named set of units or places, narrowed in the order of these keys."""

    among: Word = "foes"
    """Another target word."""
    terrain: Symbol | None = None
    """In place of `among`: the hexes of this terrain."""
    where: Formulas = ()
    """Keeps those that meet these conditions or formulas."""
    least: Formula | None = None
    """Keeps those with the least of this."""
    most: Formula | None = None
    """Keeps those with the most of this."""
    margin: Annotated[Number, Field(ge=0)] = 0
    """Also keeps those within this much of that least or most."""
    prefer: Formulas = ()
    """Keeps the best by these preferences."""
    one: Flag = False
    """Keeps only the first in board order."""
    words: Name | None = None
    """How a row names it, like `its prey`."""
    says: Sentence | None = None
    """What follows a name in a reason, with `{}` for its `least` or `most`."""
    meaning: Sentence | None = None
    """A sentence for the Trait panel."""


@dataclass(frozen=True, kw_only=True)
class Skill(Part):
    """What `cast` does to its target."""

    on: Literal["foes", "friends"] = "foes"
    """`friends` includes the caster."""
    sets: Changes = field(default_factory=dict)
    """The target's new stats, for good, like `{ hp = "target.hp + 2" }`."""
    adds: Adds = field(default_factory=dict)
    """What it adds to the target's stats until its `turns` are over, like `{ move = -1 }`."""
    condition: Id | None = None
    """One to put on the target, like `stunned`. With no `turns`, it stays until the players take it off."""
    means: tuple[conditions.Effect, ...] = ()
    """What a condition of your own does. With none, it is a reminder."""
    push: Annotated[int, Field(strict=True, ge=-20, le=20)] = 0
    """The target goes this many hexes straight away, or is pulled if it is below 0."""
    blocked: Changes = field(default_factory=dict)
    """The target's new stats if a push is stopped short."""
    removes: Annotated[tuple[Word, ...], Limited] = ()
    """The target loses the effects of these skills."""
    turns: Count = 0
    """It leaves an effect, which ends as the caster's side begins its turn this many turns later."""
    amount: Formula | None = None
    """A number that the effect keeps, for `amounts`."""
    each_turn: Changes = field(default_factory=dict)
    """What each such effect sets as its bearer's side begins a turn."""


@dataclass(frozen=True, kw_only=True)
class RuleText(Part):
    """A rule that steps cite. One with the name of a usual rule takes its place."""

    id: Id | None = None
    """Its number in the rulebook."""
    title: Name | None = None
    """A few words, shown beside each step that cites it."""
    text: Prose
    """The rule."""
    source: Name | None = None
    """Where it is printed. Without a source, it is a house default."""


@dataclass(frozen=True, kw_only=True)
class TerrainType(Part):
    """A terrain symbol, new or changed."""

    name: Name | None = None
    """As sentences name it."""
    colour: Colour | None = None
    """Like `#a9c795` or `tan`."""
    glyph: TerrainGlyph | None = None
    """The drawing on its hexes."""
    cost: Annotated[int, Field(strict=True, ge=1, le=99)] | None = None
    """The move points to enter it on foot. Fliers pay 1."""
    costs: Costs | None = None
    """In place of `cost` and `enter`: one for each gait and a last for fliers, with x where it is closed."""
    enter: Entry | None = None
    """Who can be on it."""
    cover: Count | None = None
    """The usual damage formula takes this off."""
    blocks_sight: Flag | None = None
    """No line of sight crosses it."""
    sight: SightCost | None = None
    """What it costs to see into, where sight goes by `costs`. 1 if left out."""
    stats: Stats = field(default_factory=dict)
    """Its values for the game's `terrain_stats`."""


@dataclass(frozen=True, kw_only=True)
class Movement(Part):
    """How units move."""

    gaits: Annotated[tuple[Word, ...], Field(max_length=20)] = ()
    """Ways of going on foot, which a unit names as its `gait`. The first is the default."""
    zone_of_control: Flag = False
    """Coming next to a foe ends a move."""
    passes_friends: Flag = True
    """A move may cross a friend's hex."""
    passes_foes: Flag = False
    """A move may cross a foe's hex."""
    moves_after_attack: Formula | None = None
    """Who may move again after attacking, on the points that are left."""
    threat_by: Literal["reach", "walk"] = "reach"
    """From where a foe threatens: its real reach, or a walk round every unit that ignores zones of control.
    """
    avoid: Annotated[tuple[Word, ...], Limited] = ()
    """Added to the `avoid` of every row that takes one, but `move-onto` and `hold-range`."""
    equal_hexes: Literal["cheapest", "stay"] = "cheapest"
    """Of equally good hexes, the cheapest to reach is taken, or only its own hex is preferred."""


@dataclass(frozen=True, kw_only=True)
class Sight(Part):
    """What a unit sees, for waking and for `sees`."""

    by: Literal["line", "costs"] = "line"
    """A clear line within `range`, or even steps along the line whose terrain costs add up to at most
    `range`.
    """
    range: Count = 3
    """A squad's `sight`, unless it or its trait has its own."""
    arc: Annotated[int, Field(strict=True, ge=1, le=360)] = 360
    """The degrees that a unit sees, about its `facing`. An enemy faces the way that it last moved.

    One with no facing sees all round. Attacks take no account of it, unless a row asks `sees(target)`.
    """
    needed_to_attack: Flag = False
    """An attack also needs a clear line."""


@dataclass(frozen=True, kw_only=True)
class Combat(Part):
    """What an attack does, for either side. In these formulas `target` is the other unit."""

    damage: Formula = "max(1, attack - target.defence - target.terrain.cover)"
    """A formula, or `table` to ask the players each time. Dice in it are thrown for each blow."""
    reasons: Annotated[tuple[Sentence, ...], Limited] = ()
    """Sentences that show the working of a blow, with formulas in braces: `"{self} has {2 * attack}."`.

    One whose numbers all come to 0 is left out.
    """
    can_harm: Formula | None = None
    """Rows go only for foes of which this is true."""
    counters: Formula | None = None
    """Whether a unit that is attacked strikes back at `target`."""
    simultaneous: Flag = False
    """Both blows are worked out before either lands, so a unit that falls still strikes back."""


@dataclass(frozen=True, kw_only=True)
class TurnRules(Part):
    """Who acts when, and who settles ties."""

    order: Formulas = ()
    """Preferences for who goes first within a squad. With none, as listed."""
    acts: Literal["whole-turn", "one-action"] = "whole-turn"
    """With `one-action`, the first enemy in the order that has an action takes one, and the order is read
    afresh.
    """
    passes_over: Formula | None = None
    """An enemy of which this is true neither acts nor wakes."""
    begins: Changes = field(default_factory=dict)
    """Stats that change as an awake enemy begins its turn, and for the players' units as theirs begins."""
    ties: Ties = "board-order"
    """Who settles a tie between targets, hexes or enemies."""
    equal_targets: Literal["nearest", "tie"] = "nearest"
    """Of targets that a row likes equally, the nearest is taken, or they tie."""
    trait: Word | None = None
    """For an enemy that has none, by itself or its squad. The first, if left out."""


@dataclass(frozen=True, kw_only=True)
class After(Part):
    """Stats that change for whoever does these. `kill` is true after a blow that felled its target."""

    attack: Changes = field(default_factory=dict)
    """After it attacks, like `{ heat = "heat + 1" }`."""
    counter: Changes = field(default_factory=dict)
    """After it strikes back."""
    cast: Changes = field(default_factory=dict)
    """After it uses a skill."""
    capture: Changes = field(default_factory=dict)
    """After it captures a base."""


@dataclass(frozen=True, kw_only=True)
class Victory(Part):
    """When the battle ends. Without this table it never does.

    With it, a side also loses once it is wiped out. A scenario's own table replaces the game's.
    """

    limit: Positive | None = None
    """The players lose once this round is over."""
    bosses: Annotated[tuple[Id, ...], Limited] = ()
    """They win when any of these units is gone."""
    take_hq: Flag = False
    """They win by holding every `hq` whose home is the enemies’. Losing one of their own always loses."""
    guard: Annotated[tuple[Annotated[tuple[Id, ...], Limited], ...], Limited] = ()
    """They lose when all the units and bases in one of these lists are gone or in enemy hands."""
    won: Formula | None = None
    """They win when this is true."""
    lost: Formula | None = None
    """They lose when this is true."""
    result: Literal["ongoing", "won", "lost"] = "ongoing"
    """Written by Hexplain."""


@dataclass(frozen=True, kw_only=True)
class GameFile(Part):
    game: Literal[1]
    """The version of this format."""
    title: Annotated[Name, StringConstraints(min_length=1)]
    """The name of the game."""
    summary: Name = ""
    """A few words for the lobby."""
    for_players_of: Name = ""
    """The games, or the kind of game, that it is modelled on. A built-in game's card in the lobby says so."""
    uses: tuple[Literal["squads", "bases", "transports"], ...] = ()
    """The parts that its scenarios and the editor have."""
    stats: Stats = field(default_factory=dict)
    """Units' own stats, each with its default: a whole number, a decimal, true or false for a tag, or a list
    of words to choose from. `hp`, `move`, `attack` and `defence` may get new defaults here."""
    checks: Annotated[Mapping[StatName, Condition], Limited] = field(default_factory=dict)
    """Limits on a scenario's units, by stat: `size = { if = "size <= 3", otherwise = "is at most 3" }`.

    They can read only stats that never change in play.
    """
    squad_stats: Stats = field(default_factory=dict)
    """The same as `stats`, for squads and bases."""
    terrain_stats: Stats = field(default_factory=dict)
    """The same for terrain."""
    settable: Annotated[tuple[StatName, ...], Limited] = ()
    """Stats that the players change in play, such as who has the key. Each unit's panel gets a control."""
    tracks: Annotated[Mapping[StatName, Positive], Limited] = field(default_factory=dict)
    """Numbers for the whole game, each with its most, like `{ alarm = 6 }`. They start at 0.

    A formula can use the name, and whatever sets stats can set one.
    """
    markers: Annotated[Mapping[Word, Count], Limited] = field(default_factory=dict)
    """Markers for hexes, each with the enemy turns that it lasts, or 0 for ever. Each is a target word."""
    terrain: Annotated[Mapping[Symbol, TerrainType], Limited] = field(default_factory=dict)
    """New and changed terrain, by its symbol on the map."""
    dice: Annotated[Mapping[StatName, Annotated[int, Field(strict=True, ge=2, le=100)]], Limited] = field(
        default_factory=dict
    )
    """The sides of each die, like `{ d6 = 6, morale = 10 }`. A formula can use its name."""
    movement: Movement = Movement()
    sight: Sight = Sight()
    combat: Combat = Combat()
    turn: TurnRules = field(default_factory=TurnRules)
    after: After = field(default_factory=After)
    bases_heal: Flag = False
    """Reserves heal fully as their side begins its turn, unless the base's home is the other side."""
    victory: Victory | None = None
    resets: Annotated[tuple[StatName, ...], Limited] = ()
    """Stats of the players' units that go back to their defaults for the next battle. The rest carry over."""
    formulas: Annotated[Mapping[Annotated[str, Field(max_length=120)], Formula], Limited] = field(
        default_factory=dict
    )
    """Named formulas, with any parameters in brackets: `"hurt(unit)" = "unit.max_hp - unit.hp"`."""
    conditions: Annotated[Mapping[Word, Condition], Limited] = field(default_factory=dict)
    preferences: Annotated[Mapping[Word, Preference], Limited] = field(default_factory=dict)
    targets: Annotated[Mapping[Word, Targets], Limited] = field(default_factory=dict)
    only_if: Annotated[Mapping[Word, Formula], Limited] = field(default_factory=dict)
    """For a verb, a condition that every row with it must meet too."""
    skills: Annotated[Mapping[Word, Skill], Limited] = field(default_factory=dict)
    traits: Annotated[Mapping[Word, Trait], Field(min_length=1, max_length=MOST_ENTRIES)]
    rules: Annotated[Mapping[Word, RuleText], Limited] = field(default_factory=dict)

    @property
    def changing_stats(self) -> list[str]:
        """Those that the rules or the players change in play."""
        changes = [
            *vars(self.after).values(),
            self.turn.begins,
            *(it for one in self.skills.values() for it in (one.sets, one.adds, one.blocked, one.each_turn)),
            *(row.sets for trait in self.traits.values() for row in trait.rows),
            self.settable,
        ]
        return [*dict.fromkeys(stat for it in changes for stat in it if stat not in self.tracks)]
