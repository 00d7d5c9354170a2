"""The verbs that do not move a unit: attacks, skills, words, spawning, stats and markers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

from webapp.engine import MOST_UNITS, Fit, Flow, KeyPath, Query, Step, Unfit, marks, only
from webapp.engine.model.fields import LARGEST_NUMBER, Range
from webapp.engine.model.position import numbered_name
from webapp.gamefiles import bases, markers, skills
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.combat import after_action
from webapp.gamefiles.model import Row
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.gamefiles.stats import all_at_once, announce_fall, changes_in_words, with_stats
from webapp.mechanics import Filter, Selection, Selector, Target, actions, passing, verbs
from webapp.mechanics.plans import Act, Attack, Verdict, Weighed
from webapp.mechanics.verbs import select_passing, select_target
from webapp.words import capitalised, hexes, listing, name_from_id


@dataclass(frozen=True)
class Options:
    """What a row gives its verb."""

    row: Row
    number: int
    """Tells it from the game's other rows."""
    avoid: Sequence[Callable[[GameActor], Filter[int]]]
    path: KeyPath
    uses: str

    def filters(self, actor: GameActor) -> list[Filter[int]]:
        return [make(actor) for make in self.avoid]


def _using(actor: GameActor, options: Options, flow: Callable[[GamePosition], Flow[GamePosition]]) -> Any:
    """Notes the part of its turn that the row takes. A skill ends the turn."""

    def spend(position: GamePosition) -> Flow[GamePosition]:
        unit_id, uses = actor.unit.id, options.uses
        if uses == "nothing":
            return flow(position.noting(unit_id, said=(*actor.progress.said, options.number)))
        if uses == "move":
            return flow(position.noting(unit_id, moved=True, may_move=False))
        position = after_action(actor, position)
        return flow(position.with_done(unit_id) if options.row.do == "cast" else position)

    return spend


@dataclass
class Withheld(Weighed):
    """Someone is within a skill's long range, but does not suit the row."""


def _also_hit(
    actor: GameActor, row: Row, targets: Selection[Any], can_be: Callable[[Any], object]
) -> list[GameUnit]:
    position, first = actor.position, targets.winner
    caught = (it for it in position.units if position.distance(first.at, it.at) <= row.blast)
    found = [*(targets.candidates if row.hits_all else ()), *(filter(can_be, caught) if row.blast else ())]
    return [*{it.id: it for it in found if it.id != first.id}.values()]


def _throw_dice_of(actor: GameActor, skill: str | None, targets: Selection[Any]) -> None:
    """Any that have yet to be thrown, once the target is settled."""
    for die in actor.game.skill_dice[skill] if skill and not targets.is_open else ():
        actor.roll(die)


def attack(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    verdict, row = verbs.attack(actor, selector), options.row
    plan = verdict.plan if isinstance(verdict, Fit) else None
    if not (isinstance(plan, Attack) and (row.on_hit or row.hits_all or row.blast)):
        return verdict
    _throw_dice_of(actor, row.on_hit, plan.targets)
    others = _also_hit(actor, row, plan.targets, lambda it: it.id != actor.unit.id and actor.can_harm(it))
    return Fit(verdict.note, replace(plan, more={"others": others, "on_hit": row.on_hit}))


def cast(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    if (key := options.row.skill or actor.unit.skill) is None:
        return Unfit("It has no skill")
    span = options.row.range or skills.BESIDE
    filters = skills.suits(actor, key, span)
    near = passing(selector.among(actor), filters)
    if not (found := selector.find(actor, near)):
        nobody = selector.select(actor, (), filters)
        if near and span.most > 1 and (why := nobody(Query(near[0].label, near[0].id, near[0].at))):
            return Withheld(why.text.removesuffix("."), (nobody,))
        return Weighed(f"It has no such target {distance_in_words(span)}", (nobody,))
    targets: Selection[Any] = select_target(actor, selector, found, filters)
    _throw_dice_of(actor, key, targets)
    hit = [targets.winner, *_also_hit(actor, options.row, targets, skills.of_its_side(actor, key).admits)]
    flow = _using(actor, options, partial(skills.cast, actor, key, hit))
    plan = Act(
        rule=actor.rules.SKILLS,
        targets=targets,
        flow=flow,
        is_about_another=bool(actor.file.skills[key].push),
    )
    return Fit(listing([it.label for it in hit], most=4), plan)


def distance_in_words(span: Range) -> str:
    return f"{span} hexes away" if span.least > 1 else f"within {hexes(span.most)}"


def change(actor: GameActor, _selector: Selector, options: Options) -> Verdict:
    row, unit = options.row, actor.position.by_id[actor.unit.id]
    stats = actor.changes(".".join(map(str, (*options.path, "sets"))), row.sets, unit)
    changes = [*changes_in_words(unit, stats)]
    if row.becomes and row.becomes != actor.trait_key:
        changes.append(f"{unit.label} now acts as {actor.game.trait_name(row.becomes)}.")
        stats["trait"] = row.becomes
    if not changes:
        return Unfit("That would change nothing")

    def flow(position: GamePosition) -> Flow[GamePosition]:
        position = with_stats(position, unit.id, stats)
        step = Step("change", " ".join(changes), position, unit.id, stats)
        return all_at_once(position, [step, *announce_fall(position, unit)])

    return Fit("It does so", Act(rule=actor.rules.FIRST_ROW, flow=_using(actor, options, flow)))


def _marking(
    actor: GameActor,
    selector: Selector,
    options: Options,
    does: Callable[[GamePosition, Target], tuple[GamePosition, str]],
) -> Verdict:
    """`does` gives the new position, and the end of the step's sentence."""
    span, unit = options.row.range or (skills.BESIDE if options.row.do == "clear" else None), actor.unit
    if isinstance(targets := _select_within(actor, selector, span), Weighed):
        return targets

    def flow(position: GamePosition) -> Flow[GamePosition]:
        position, what = does(position, targets.winner)
        at = targets.winner.at
        drawn, facts = (marks.outline([at], "target"),), {"at": position.hex_name(at)}
        return only(Step(options.row.do, f"{unit.label} {what}.", position, unit.id, facts, marks=drawn))

    plan = Act(rule=actor.rules.MARKERS, targets=targets, flow=_using(actor, options, flow))
    return Fit(capitalised(targets.winner.label), plan)


def drop(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    word = options.row.marker or ""

    def does(position: GamePosition, target: Target) -> tuple[GamePosition, str]:
        article = "the" if options.row.replaces else "a"
        what = f"puts {article} {markers.marker_word(word)} on {position.hex_name(target.at)}"
        return markers.with_marker(position, word, target.at, options.row.replaces), what

    return _marking(actor, selector, options, does)


def clear(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    is_marker: Filter[Target] = Filter(
        actor.rules.MARKERS,
        lambda it: it.id.startswith("marker:"),
        lambda it: f"{capitalised(it.label)} is no marker.",
    )
    return _marking(
        actor,
        replace(selector, filters=(*selector.filters, lambda _: is_marker)),
        options,
        lambda position, it: (markers.without_marker(position, it.id), f"takes away {it.label}"),
    )


def _select_within(actor: GameActor, selector: Selector, span: Range | None) -> Selection[Target] | Weighed:
    if span is None:
        return select_passing(actor, selector, (), selector.none)
    far = partial(actor.position.distance, actor.unit.at)
    near: Filter[Target] = Filter(
        actor.rules.SEEING,
        lambda it: span.holds(max(1, far(it.at))),
        lambda it: f"{capitalised(it.label)} is {hexes(far(it.at))} away, and the row’s range is {span}.",
    )
    return select_passing(actor, selector, [near], f"It has no such target {distance_in_words(span)}")


def say(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    row, unit = options.row, actor.unit
    is_aimed = row.on or row.where or row.prefer or row.range or "{target}" in (row.says or "")
    if isinstance(targets := _select_within(actor, selector, row.range) if is_aimed else None, Weighed):
        return targets
    text = (
        (row.says or "")
        .replace("{unit}", unit.label)
        .replace("{target}", targets.winner.label if targets else "")
    )
    drawn = (marks.outline([targets.winner.at], "target"),) if targets else ()
    facts = {"target": targets.winner.id} if targets else {}
    flow = _using(
        actor,
        options,
        lambda position: only(Step("say", capitalised(text), position, unit.id, facts, marks=drawn)),
    )
    note = capitalised(targets.winner.label) if targets else "The table carries it out"
    return Fit(note, Act(rule=actor.rules.FIRST_ROW, targets=targets, flow=flow))


def spawn(actor: GameActor, selector: Selector, options: Options) -> Verdict:
    position, unit, rule = actor.position, actor.unit, actor.rules.SPAWNING
    if (kind := next((it for it in position.kinds if it.id == options.row.kind), None)) is None:
        return Unfit(f"This scenario has no {name_from_id(options.row.kind or '')} among its kinds")
    everyone = [*position.everyone(), *position.fallen]
    taken = {*(it.id for it in everyone), *(it.label for it in everyone), *position.teams}
    ids = ((n, f"{kind.id[:70]}-{n}") for n in count(1))
    number, new_id = next((n, it) for n, it in ids if taken.isdisjoint((it, numbered_name(kind.name, n))))
    new = replace(kind, id=new_id, number=number, kind=kind.id, passengers=())
    new = replace(new, at=unit.at, side=unit.side, squad=kind.squad or unit.squad, awake=True)
    if len(position.units) >= MOST_UNITS or number > LARGEST_NUMBER:
        return Unfit("The board holds as many units as it can")
    if not (place := bases.select_place(actor.acting_as(new), unit, rule, selector.find(actor))):
        return Unfit("It has no room beside it")

    def flow(after: GamePosition) -> Flow[GamePosition]:
        text = f"{unit.label} brings {new.label} onto {after.hex_name(place.winner)}."
        return only(
            actions.deploy_step(
                after.with_done(new.id),
                replace(new, at=place.winner),
                text,
                picks=(place.pick,),
                focus=unit.id,
            )
        )

    return Fit(
        new.label, Act(rule=rule, hexes=place, is_about_another=True, flow=_using(actor, options, flow))
    )
