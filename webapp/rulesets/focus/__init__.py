"""Focus: monsters that pick a focus, a group to hit and a hex. See docs/focus.md."""

from webapp.engine import AMOUNT, HEX, UNIT, Display, Parameter, Procedure, Ruleset, UnitHooks, one_of
from webapp.mechanics import glyphs_of
from webapp.rulesets.focus import scenario
from webapp.rulesets.focus.cards import ability_decks, hand_set
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.deciding.actor import GEOMETRY
from webapp.rulesets.focus.display import controls, overview, panels
from webapp.rulesets.focus.editing import EDITING
from webapp.rulesets.focus.fields import ELEMENTS
from webapp.rulesets.focus.model import TERRAIN, Dungeon, rules
from webapp.rulesets.focus.playing import characters, conditions, corrections, elements, rooms, rounds

_HOLDER: Parameter = ("UNIT", "word")
_CHARACTER: Parameter = ("CHARACTER", "unit")
_MONSTER: Parameter = ("MONSTER", "unit")

RULESET: Ruleset[Dungeon] = Ruleset(
    title="Focus",
    summary="monsters that pick a focus",
    for_players_of="Gloomhaven, Frosthaven and Jaws of the Lion",
    position_type=Dungeon,
    rules=rules,
    acting_groups=overview.acting_groups,
    turn_takers=initiative.turn_takers,
    terrain=TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    roll_results=ability_decks.roll_results,
    begin_turn=rounds.begin_turn,
    next_activation=rounds.next_activation,
    end_round=rounds.end_round,
    next_action=controls.next_action,
    result=rounds.result,
    procedures={
        "play": Procedure((), rounds.play, is_stepped=True),
        "initiative": Procedure((_CHARACTER, AMOUNT), characters.give_initiative),
        "attack": Procedure((_CHARACTER, _MONSTER, ("AMOUNT", "word")), characters.attack),
        "ask-attack": Procedure((_CHARACTER, _MONSTER), characters.ask_attack),
        "cure": Procedure((UNIT, AMOUNT), conditions.heal),
        "ask-cure": Procedure((UNIT,), characters.ask_heal),
        "ask-damage": Procedure((UNIT,), characters.ask_damage),
        "summon": Procedure((_CHARACTER, HEX), characters.summon),
        "grant": Procedure((UNIT, one_of("shield", "retaliate"), AMOUNT), corrections.grant),
        "element": Procedure(
            (("ELEMENT", ELEMENTS), one_of("strong", "waning", "inert")), elements.set_by_hand
        ),
        "open": Procedure((HEX,), rooms.open_door),
        "reveal": Procedure((("HEX", "word"),), rooms.reveal_room),
        "draw": Procedure((_MONSTER, ("CARD", "word")), ability_decks.set_card),
        "rank": Procedure((_MONSTER, one_of("normal", "elite")), corrections.set_rank),
        "standee": Procedure((_MONSTER, AMOUNT), corrections.set_standee),
        "mark": Procedure((UNIT, ("CONDITION", "word")), corrections.mark),
        "place": Procedure((UNIT, HEX), corrections.place),
        "card": Procedure((_HOLDER, ("KEY", "word"), ("VALUE", "word")), hand_set.set_card),
        "area": Procedure((_HOLDER, ("WALK", "word")), hand_set.toggle_area),
        "clear-card": Procedure((_HOLDER,), hand_set.clear_card),
        "ground": Procedure((HEX, ("GROUND", tuple(corrections.GROUNDS))), corrections.set_ground),
        "move": Procedure((UNIT, HEX), corrections.move_by_hand),
    },
    unit_hooks=UnitHooks(
        add=corrections.add,
        restore=corrections.restore,
        remove=corrections.remove,
        carry_over=scenario.carry_over,
    ),
    geometry=GEOMETRY,
    editing=EDITING,
    asks=("chance", "choice", "report"),
    display=Display(
        tokens=overview.tokens,
        panels=overview.table_panels,
        details=lambda dungeon, subject, _rows: panels.details(dungeon, subject),
        markers=overview.markers,
        hex_widgets=controls.of_hex,
        hidden_hexes=lambda dungeon: dungeon.hidden,
        glyphs=glyphs_of(__package__),
    ),
)
