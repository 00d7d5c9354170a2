"""What a line of a card does to its targets, one effect at a time, so that the table can step in between."""

from webapp.engine import Flow, Option, Step, marks, report
from webapp.rulesets.focus.model import Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import blows, conditions, harm, shoving
from webapp.words import listing

_DONE = "done"


def resolve(dungeon: Dungeon, shown: Step | None = None) -> Flow[Dungeon]:
    """All that are waiting. `shown` has what explains the choice of targets, unless an edit came between."""
    while dungeon.turn and dungeon.turn.effects:
        effect, *rest = dungeon.turn.effects
        dungeon = dungeon.with_progress(effects=tuple(rest))
        source, target = dungeon.by_id.get(effect.source), dungeon.by_id.get(effect.target)
        if source and target:
            dungeon = yield from _resolve(
                dungeon, effect, source, target, shown or Step("attack", "", dungeon, source.id)
            )
    return dungeon


def _resolve(dungeon: Dungeon, effect: Effect, source: Figure, target: Figure, shown: Step) -> Flow[Dungeon]:
    match effect.kind:
        case "attack":
            return blows.blow(dungeon, effect, source, target, shown)
        case "shove":
            return shoving.shove(dungeon, effect, source, target)
        case "retaliate":
            return blows.retaliate(dungeon, source, target)
        case "text":
            task = "It has made no attack. Play any of that which needs none"
            return hand_over(dungeon, source, effect.action.text, task)
        case "give":
            return _give(dungeon, effect, source, target, shown)
    return harm.enter(dungeon, target, target.at if effect.at is None else effect.at)


def hand_over(
    finished: Dungeon, monster: Figure, text: str, task: str = "Play that on the table"
) -> Flow[Dungeon]:
    asked = f"{monster.label}’s card says: “{text}” {task}, and make the board here match."
    spot = [marks.outline([monster.at], "place")]
    yield from report(asked, _DONE, [Option(_DONE, "Done")], spot, [rules.HAND_OVER], about="table")
    said = f"The table plays this for {monster.label}: “{text}”"
    yield Step("hand-over", said, finished, monster.id, {"words": text}, (rules.HAND_OVER,))
    return finished


def _give(dungeon: Dungeon, effect: Effect, source: Figure, target: Figure, shown: Step) -> Flow[Dungeon]:
    """R14, R15."""
    line, bonus, gains = effect.action, dungeon.bonus_of(target), list[str]()
    said, drawn = (
        list[str](),
        [marks.outline([target.at], "mate" if target.side == source.side else "target")],
    )
    if line.heal is not None:
        dungeon, words = conditions.healed(dungeon, target, line.heal)
        said.append(f"{target.label} {words}.")
        drawn.append(marks.badge(target.at, f"+{dungeon.by_id[target.id].hp - target.hp}", "heal"))
    if line.shield:
        dungeon = dungeon.with_bonus(target, shield=bonus.shield + line.shield)
        gains.append(f"shield {line.shield}")
    if line.retaliate:
        reach = int(line.range or 1) if line.on == "self" else 1
        dungeon = dungeon.with_bonus(target, retaliate=(*bonus.retaliate, (line.retaliate, reach)))
        gains.append(f"retaliate {line.retaliate}" + f" at range {reach}" * (reach > 1))
    gained = only_if(gains, f"{target.label} gains {listing(gains)} for this round.")
    dungeon, afflicted, shuffled = conditions.afflict(dungeon, target, line.conditions)
    opening = only_if(
        source.id != target.id,
        f"{source.label} {'heals' if line.heal is not None else 'targets'} {target.label}.",
    )
    cited = only_if(line.heal is not None, rules.HEAL) + only_if(gains, rules.ROUND_BONUS) or [
        rules.CARD_ORDER
    ]
    yield Step(
        "heal" if line.heal is not None else "ability",
        " ".join([*opening, *said, *gained, *afflicted, *shuffled]),
        dungeon,
        source.id,
        {"target": target.id},
        rules=(*cited, *shown.rules),
        marks=tuple(drawn),
        to_do=" ".join(gained + shuffled),
        explainers=shown.explainers,
    )
    return dungeon
