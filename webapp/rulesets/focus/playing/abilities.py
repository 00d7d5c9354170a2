"""The lines of a card that are neither a move nor an attack."""

from dataclasses import replace

from webapp.engine import Asking, Criterion, Explainer, Flow, Rule, Step
from webapp.engine.model.fields import Range
from webapp.hexes.proximity import proximity_on
from webapp.mechanics import Filter, Selection, criteria, filters, first_answer, select_piece
from webapp.rulesets.focus.cards.card_lines import finish_line, pass_line
from webapp.rulesets.focus.deciding.targeting import Targeting
from webapp.rulesets.focus.fields import ALL
from webapp.rulesets.focus.model import Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.monsters import Action
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import conditions, effects, summoning
from webapp.words import hexes


def perform(dungeon: Dungeon, monster: Figure, line: Action) -> Flow[Dungeon]:
    if line.kind == "infuse":  # That waits for its type's last turn.
        return finish_line(dungeon, monster)
    if line.kind == "summon":
        return (yield from summoning.summon(dungeon, monster, line))
    finished = finish_line(dungeon, monster, has_acted=True)
    if line.kind == "suffer":
        return (
            yield from conditions.suffer(finished, monster, line.suffer or 0, "suffers", rules.CARD_ORDER)
        )
    if line.kind == "loot":
        text = f"{monster.label} loots: take away any coins within {hexes(line.loot or 0)} of it."
        yield Step("loot", text, finished, monster.id, rules=(rules.CARD_ORDER,), to_do=text)
        return finished
    if line.kind == "text":
        return (yield from effects.hand_over(finished, monster, line.text))
    return (yield from _use_on_figures(dungeon, monster, line))


def _filters(dungeon: Dungeon, monster: Figure, line: Action) -> list[Filter[Figure]]:
    reach, rule = int(line.range or 1), rules.HEAL if line.kind == "heal" else rules.CARD_ORDER
    caster = replace(monster, range=Range(1, reach), ranged=True, targets=1, area=(), conditions=())
    targeting = Targeting(replace(dungeon, board=dungeon.walled_board), caster)
    in_range: Filter[Figure] = Filter(
        rule,
        lambda it: it.id == monster.id or targeting.can_hit(monster.at, it.at),
        lambda it: f"{it.label} is not within {hexes(reach)} and in sight of {monster.label}.",
    )
    in_need: Filter[Figure] = Filter(
        rule, conditions.would_gain_by_healing, lambda it: f"{it.label} is at full health."
    )
    is_only_a_heal = line.kind == "heal" and not line.conditions
    return [
        *only_if(line.on == "enemies", filters.targetable(rules.HIDDEN)),
        in_range,
        *only_if(is_only_a_heal, in_need),
    ]


def _criteria(dungeon: Dungeon, monster: Figure, line: Action) -> list[Criterion[Figure]]:
    if line.kind == "heal":
        return [
            criteria.most(
                "most health lost",
                rules.HEAL,
                lambda it: it.max_hp - it.hp,
                lambda lost: f"has lost {lost} health",
            )
        ]
    intent, rule = dungeon.intent_of(monster), rules.ABILITY_TARGETS
    focus, between = intent.focus or intent.kept_focus, proximity_on(dungeon.walled_board).between
    return [
        criteria.preferring("its focus", rule, lambda it: it.id == focus, "is its focus", "is not its focus"),
        criteria.least(
            "lowest proximity",
            rule,
            lambda it: between(monster.at, it.at),
            lambda far: f"is {hexes(far)} away",
        ),
        *only_if(
            line.on == "enemies",
            criteria.least("lowest initiative", rule, dungeon.initiative_of, "has initiative {}"),
        ),
    ]


def _pick_targets(
    dungeon: Dungeon, monster: Figure, line: Action
) -> Asking[tuple[list[Figure], Explainer, list[Rule]]]:
    allies = [it for it in dungeon.enemies if it.id != monster.id]
    own = [dungeon.by_id[monster.id]]
    pool = {"enemies": dungeon.players, "allies": allies, "self-and-allies": own + allies}.get(
        line.on or "", own
    )
    tests, ranking = _filters(dungeon, monster, line), _criteria(dungeon, monster, line)
    everyone = select_piece(sorted(pool, key=lambda it: it.at), tests)
    if line.targets == ALL or len(everyone.candidates) <= (wanted := int(line.targets or 1)):
        return [*everyone.candidates], everyone, []
    picks: list[Selection[Figure]] = []
    for _ in range(wanted):
        left = [it for it in everyone.candidates if it not in [pick.winner for pick in picks]]
        text = f"These tie as targets for {monster.label}. Which one?"
        picks.append((yield from select_piece(left, (), ranking).settle(text, [rules.TIES])))
    cited = [rule for pick in picks for rule in pick.rules]
    return [pick.winner for pick in picks], first_answer(*reversed(picks), everyone), cited


def _use_on_figures(dungeon: Dungeon, monster: Figure, line: Action) -> Flow[Dungeon]:
    targets, explainer, cited = yield from _pick_targets(dungeon, monster, line)
    if not targets:
        why = "nobody in range needs healing" if line.kind == "heal" else "no target is in range"
        why = "it is at full health" if line.on == "self" else why
        return (
            yield from pass_line(dungeon, monster, why, rules=(rules.CARD_ORDER,), explainers=(explainer,))
        )
    gives = line.kind != "afflict" or line.conditions
    each = [Effect(kind="give", source=monster.id, target=it.id, action=line) for it in targets]
    queued = [
        one
        for it in each
        for one in (*only_if(gives, it), *only_if(line.push or line.pull, replace(it, kind="shove")))
    ]
    dungeon = finish_line(dungeon, monster, has_acted=True).with_effects(queued)
    return (
        yield from effects.resolve(
            dungeon, Step("", "", dungeon, rules=tuple(cited), explainers=(explainer,))
        )
    )
