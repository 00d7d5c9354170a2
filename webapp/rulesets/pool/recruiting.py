"""One chip's step of a deployment: it is drawn, and then set aside or put on a hex."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from webapp.engine import Explainer, Flow, Json, Rationale, Rule, Step, marks
from webapp.engine.decisions.questions import choose_hex
from webapp.mechanics import Filter, first_failure, passing
from webapp.mechanics.unported import explain_hexes
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.groups import Group, Opening, why_this_hex
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.levels import Draw, capped_at, paid_from
from webapp.rulesets.pool.model import Battle, Deployment, Fighter, Purse, rules
from webapp.rulesets.pool.names import unit_from_face, with_newcomer
from webapp.rulesets.pool.passed_over import explain_draw, explain_placed, meeting
from webapp.rulesets.pool.ties import settled
from webapp.words import listing, ordinal


@dataclass(frozen=True)
class Vacancy:
    """A hex to fill, and the means to fill it."""

    deployment: Deployment
    purse: Purse
    group: Group
    opening: Opening

    @property
    def limits(self) -> list[Filter[int]]:
        """On the level."""
        cap = self.opening.cap
        return [paid_from(self.purse.left), *([capped_at(cap, self.opening.used)] if cap else [])]

    @property
    def levels(self) -> list[int]:
        return passing(LEVELS, self.limits)

    def levels_missed(self, draw: Draw) -> list[int]:
        return [level for level in self.levels if level > draw.level]

    def explain_hexes(self, place: int | None = None) -> Explainer:
        pick, filters, rule = self.opening.pick, self.opening.filters, self.group.rule
        return lambda query: explain_hexes(settled(pick, place, rule), lambda at: first_failure(at, filters))(
            query
        )


def deploy_facts(battle: Battle, unit: Fighter) -> Json:
    return {"name": unit.name, "at": battle.hex_name(unit.at), "level": unit.level}


def _explainers(battle: Battle, vacancy: Vacancy, draw: Draw, face: Fighter) -> tuple[Explainer, ...]:
    """For a chip that has no hex."""
    of_hexes = vacancy.explain_hexes()
    return explain_draw(battle, draw, face), explain_placed(battle, of_hexes), of_hexes


def recruit(battle: Battle, vacancy: Vacancy, draw: Draw) -> Flow[Battle]:
    to_fill = marks.outline(vacancy.opening.pick.winners, "target")
    index = yield from bags.draw_chip(battle, draw.level, draw.chips, [to_fill])
    face = battle.chips[index].face(draw.level)
    if not meeting(draw.require).admits(face):
        return (yield from _set_aside(battle, vacancy, draw, index))
    is_tied = len(vacancy.opening.pick.winners) > 1
    if is_tied and bags.is_by_chance(battle, draw.chips) and bags.in_hand(battle) != index:
        # A step of its own, so that an edit made while the tie is open keeps the chip.
        battle = replace(battle, deployment=replace(vacancy.deployment, drawn=index + 1))
        text = f"{face.name}, level {face.level}, is drawn from the {bags.bag_name(draw.level)}."
        explainers = _explainers(battle, vacancy, draw, face)
        yield Step(
            "draw", text, battle, facts={"name": face.name}, rules=(rules.CHIPS,), explainers=explainers
        )
    return (yield from _deploy(battle, vacancy, draw, index))


def _set_aside(battle: Battle, vacancy: Vacancy, draw: Draw, index: int) -> Flow[Battle]:
    face = battle.chips[index].face(draw.level)
    explainers, battle = _explainers(battle, vacancy, draw, face), bags.with_chip_set_aside(battle, index)
    drawn = f"{face.name} ({face.type})" if face.type else face.name
    yield Step(
        "set-aside",
        f"{drawn} is drawn and set aside: {draw.require} is required.",
        battle,
        facts={"name": face.name},
        rules=(rules.REQUIREMENT, *_level_rules(vacancy, draw)),
        reasons=(_why_this_level(vacancy, draw),),
        marks=(marks.outline(vacancy.opening.pick.winners, "target"),),
        explainers=explainers,
    )
    return battle


def _deploy(battle: Battle, vacancy: Vacancy, draw: Draw, index: int) -> Flow[Battle]:
    unit, opening = unit_from_face(battle, battle.chips[index].face(draw.level)), vacancy.opening
    question = f"These hexes are equally far from the entry. Where does {unit.label} go?"
    place = yield from choose_hex(
        battle.board.grid,
        question,
        opening.pick.winners,
        Rationale.of_tie(opening.pick, vacancy.group.rule),
        explainers=_explainers(battle, vacancy, draw, unit),
    )
    of_hexes = vacancy.explain_hexes(place)
    explainers = (explain_draw(battle, draw, unit), explain_placed(battle, of_hexes, unit), of_hexes)
    reasons = (
        _why_this_level(vacancy, draw),
        _why_this_chip(battle, vacancy, draw, index),
        why_this_hex(battle, vacancy.group, opening, place),
    )
    taken_back = [rules.SHORTFALL] if battle.chips[index].aside else []
    purse = replace(vacancy.purse, left=vacancy.purse.left - draw.level)
    battle = with_newcomer(bags.with_chip_taken(battle, index), replace(unit, at=place, chip=index + 1))
    battle = replace(
        battle, purse=purse, deployment=replace(vacancy.deployment, used=opening.used, drawn=None)
    )
    unit = battle.by_id[unit.id]
    yield Step(
        "deploy",
        f"{unit.label}, level {unit.level}, deploys on {battle.hex_name(place)}, leaving {purse.left} EP.",
        battle,
        unit.id,
        deploy_facts(battle, unit),
        rules=(*_level_rules(vacancy, draw), rules.CHIPS, *taken_back, *_hex_rules(vacancy)),
        reasons=reasons,
        marks=(marks.outline([place], "target"), marks.badge(place, f"−{unit.level} EP", "chosen")),
        explainers=explainers,
    )
    return battle


def _level_rules(vacancy: Vacancy, draw: Draw) -> Iterator[Rule]:
    yield rules.HIGHEST_LEVEL
    if vacancy.opening.cap:
        yield rules.DELVE
    if draw.require:
        yield rules.REQUIREMENT
    if vacancy.levels_missed(draw) or draw.require != vacancy.group.require:
        yield rules.SHORTFALL


def _hex_rules(vacancy: Vacancy) -> Iterator[Rule]:
    yield vacancy.group.rule
    yield from (criterion.rule for criterion in vacancy.opening.pick.criteria)
    if vacancy.opening.skipped or vacancy.group.spends_leftovers:
        yield rules.LEFTOVERS


def _why_this_level(vacancy: Vacancy, draw: Draw) -> str:
    left, cap = vacancy.purse.left, vacancy.opening.cap
    affordable = passing(LEVELS, [paid_from(left)])[0]
    why = f"{left} EP pays for level {affordable} at most"
    if cap and cap < affordable:
        why += f", but the scale caps the {ordinal(vacancy.opening.used)} enemy at {cap}"
    if missed := vacancy.levels_missed(draw):
        levels = listing([str(level) for level in missed], "or")
        lack = "matches at" if draw.require else "is left for"
        why += f". No chip {lack} level {levels}, so it drops to {draw.level}"
    return f"{why}."


def _why_this_chip(battle: Battle, vacancy: Vacancy, draw: Draw, index: int) -> str:
    chip = battle.chips[index]
    source = (
        "was taken back from those set aside" if chip.aside else f"came from the {bags.bag_name(draw.level)}"
    )
    if draw.require != vacancy.group.require:
        return f"No chip left has {vacancy.group.require}, so any will do: {chip.label} {source}."
    return f"The {chip.label} chip {source}" + (f", and has {draw.require}." if draw.require else ".")
