"""The rules that a game's steps cite: the usual ones as its settings make them, and its own."""

from collections.abc import Iterator

from webapp.engine import Rule
from webapp.gamefiles.model import Combat, GameFile
from webapp.mechanics import rules_of, usual_rules
from webapp.words import listing

USUAL_RULES: dict[str, Rule] = vars(usual_rules(**vars(rules_of(__package__))))


def own_rule(rule_id: str, title: str, text: str, source: str | None) -> Rule:
    """It is printed only if it says where."""
    return Rule(rule_id, title, bool(source), f"{text} ({source})".strip() if source else text)


def _moving(file: GameFile) -> Iterator[str]:
    movement = file.movement
    yield f"A unit pays the cost of each hex that it enters{', for its gait' if movement.gaits else ''}."
    passes = {
        (True, False): "It may pass through friends but not foes, and stops on neither.",
        (True, True): "It may pass through any unit, and stops on none.",
        (False, True): "It may pass through foes but not friends, and stops on neither.",
        (False, False): "It cannot pass through another unit.",
    }
    yield passes[movement.passes_friends, movement.passes_foes]
    if movement.zone_of_control:
        yield "Coming next to a foe ends the move."
    if movement.avoid:
        yield f"An enemy avoids stopping on {listing([it.replace('-', ' ') for it in movement.avoid])}."


def _seeing(file: GameFile) -> Iterator[str]:
    yield USUAL_RULES["SEEING"].text
    if file.sight.needed_to_attack:
        yield "An attack also needs a clear line of sight."
    if file.sight.arc < 360:
        yield f"A unit with a facing sees only the {file.sight.arc} degrees ahead of it."
    if file.sight.by == "costs":
        yield "A unit sees along a line whose terrain's sight costs add up to no more than its `sight`."
    else:
        yield "A unit sees along a clear line, as far as its `sight`."


def _by_the_settings(file: GameFile) -> Iterator[tuple[str, str]]:
    """The texts that the game's settings would otherwise make untrue."""
    combat, turn = file.combat, file.turn
    yield "MOVING", " ".join(_moving(file))
    yield "SEEING", " ".join(_seeing(file))
    settlers = {
        "board-order": "the lower column, and then the lower row",
        "players": "the players",
        "die": "a die",
    }
    yield "TIES", f"A tie goes to {settlers[turn.ties]}."
    order = f"by {', then '.join(f'`{it}`' for it in turn.order)}" if turn.order else "as they are listed"
    afresh = " Each takes one action, and then the order is read afresh." if turn.acts == "one-action" else ""
    yield "ACTING_ORDER", f"Enemies act one at a time, squad by squad, {order}.{afresh}"
    if combat.damage == "table":
        yield "DAMAGE", "The table works out the damage of each attack."
    elif combat.damage != Combat().damage:
        yield "DAMAGE", f"An attack deals `{combat.damage}`, rounded, and never less than 0."
    if combat.counters:
        fallen = "even if it falls" if combat.simultaneous else "if it survives"
        yield "COUNTER", f"A unit that is attacked strikes back once, {fallen}, when `{combat.counters}`."
    if turn.begins:
        changes = listing([f"`{stat}` becomes `{formula}`" for stat, formula in turn.begins.items()])
        yield "BEGINNING", f"As a unit begins its turn, {changes}."
    if turn.equal_targets == "tie":
        yield "TARGETS", "A row says which targets count, and which of them it prefers."
    if file.movement.equal_hexes == "stay":
        yield "BUILT_IN_ROWS", "A row that moves does not fit if no hex is better than the unit's own."
    if again := file.movement.moves_after_attack:
        yield "SECOND_PASS", f"A unit can move and then attack. When `{again}`, it may then move on."


def rules_of_game(file: GameFile) -> dict[str, Rule]:
    """By the names that code cites. One that only rows cite is under its key."""
    rules, names = dict(USUAL_RULES), {rule.id: name for name, rule in USUAL_RULES.items()}
    for name, text in _by_the_settings(file):
        rules[name] = rules[name]._replace(text=text)
    for key, given in file.rules.items():
        title = given.title or (rules[names[key]].title if key in names else key.replace("-", " "))
        rules[name_of_rule(key)] = own_rule(given.id or key, title, given.text, given.source)
    return rules


def name_of_rule(key: str) -> str:
    return next((name for name, rule in USUAL_RULES.items() if rule.id == key), f"own {key}")
