"""R4, R5 and R21: who acts next."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from webapp.engine import Criterion, Explanation, Flow, Option, Query, Step, altered, kinds, marks
from webapp.hexes.caches import cached_last
from webapp.mechanics import criteria, filters, first_failure, select_piece
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import all_alike, only_if
from webapp.rulesets.focus.standees import number_in
from webapp.words import capitalised, listing


@dataclass(slots=True)
class Type:
    kind: str
    initiative: int
    highest: int
    """The same, unless a file gave its members several initiatives."""
    members: list[Figure]
    """In acting order."""
    waiting: list[Figure]


def _standee(dungeon: Dungeon, monster: Figure) -> int:
    """0 if it has no number. One in its kind's own name is no standee's."""
    is_kinds_name = not monster.number and any(kind.name == monster.name for kind in dungeon.kinds)
    return monster.number or (0 if is_kinds_name else number_in(monster.name))


def _rank_in_type(dungeon: Dungeon, monster: Figure) -> tuple[bool, bool, int]:
    """In Frosthaven one with a name of its own goes first."""
    kind = dungeon.types.get(monster.monster or "") if dungeon.is_frosthaven else None
    return not (kind and monster.name != kind.name), not monster.elite, _standee(dungeon, monster)


def _type_of(dungeon: Dungeon, kind: str, members: list[Figure], done: Container[str]) -> Type:
    if len(members) == 1:
        number = dungeon.initiative_of(members[0])
        return Type(kind, number, number, members, [] if members[0].id in done else members)
    members = sorted(members, key=lambda monster: _rank_in_type(dungeon, monster))
    is_shared = dungeon.card_of(members[0]).initiative is not None or dungeon.drawn_card(members[0])
    numbers = [dungeon.initiative_of(members[0])] if is_shared else [it.initiative for it in members]
    return Type(kind, min(numbers), max(numbers), members, [it for it in members if it.id not in done])


def _done(dungeon: Dungeon) -> set[str]:
    return set(dungeon.turn.done if dungeon.turn else ())


@cached_last
def _by_kind(monsters: Sequence[Figure]) -> dict[str, list[Figure]]:
    by_kind: dict[str, list[Figure]] = {}
    for monster in monsters:
        by_kind.setdefault(monster.kind or monster.id, []).append(monster)
    return by_kind


def types(dungeon: Dungeon) -> list[Type]:
    """By initiative. Among equals, those that have acted come first, and then the one whose go it is."""
    done, acting = _done(dungeon), dungeon.turn.kind if dungeon.turn else None
    found = (_type_of(dungeon, kind, members, done) for kind, members in _by_kind(dungeon.enemies).items())
    return sorted(found, key=lambda one: (one.initiative, bool(one.waiting), one.kind != acting))


@cached_last
def _waiting_types(dungeon: Dungeon) -> list[Type]:
    done = _done(dungeon)
    return [
        _type_of(dungeon, kind, members, done)
        for kind, members in _by_kind(dungeon.enemies).items()
        if members[0].id not in done or (len(members) > 1 and any(it.id not in done for it in members))
    ]


def _type_named(dungeon: Dungeon, kind: str) -> Type | None:
    members = _by_kind(dungeon.enemies).get(kind)
    return _type_of(dungeon, kind, members, _done(dungeon)) if members else None


def next_types(dungeon: Dungeon) -> list[Type]:
    """More than one if the players must choose. A type that has begun goes on, whatever its card now says."""
    if dungeon.turn and (begun := _type_named(dungeon, dungeon.turn.kind or "")) and begun.waiting:
        return [begun]
    waiting = _waiting_types(dungeon)
    lowest = min(map(attrgetter("initiative"), waiting), default=None)
    return [one for one in waiting if one.initiative == lowest]


def is_any_type_waiting(dungeon: Dungeon) -> bool:
    return not _done(dungeon).issuperset(map(attrgetter("id"), dungeon.enemies))


def party(dungeon: Dungeon) -> list[list[Figure]]:
    """Each character after its summons, in order. In a bare position only the summons take turns."""
    if not (dungeon.plays_rounds or dungeon.has_summons):
        return []
    earlier = {key: index for index, key in enumerate(dungeon.this_round.precedence)}
    ordered = sorted(
        dungeon.characters, key=lambda it: (dungeon.initiative_of(it), earlier.get(it.id, len(earlier)))
    )
    summons = [it for it in dungeon.players if it.owner]
    groups = ([it for it in summons if it.owner == one.id] + [one] * dungeon.plays_rounds for one in ordered)
    return [*filter(None, groups)]


def turn_takers(dungeon: Dungeon) -> list[str]:
    return [it.id for group in (*party(dungeon), dungeon.enemies) for it in group]


def places(dungeon: Dungeon, foes: Sequence[Figure]) -> dict[str, int]:
    """For a tie on initiative. Characters whose second cards are not known stay level."""
    if foes and foes[0].side == "enemy":
        ranks = sorted({_rank_in_type(dungeon, it) for it in foes})
        return {it.id: ranks.index(_rank_in_type(dungeon, it)) for it in foes}
    earlier = dungeon.this_round.precedence
    if not (earlier or dungeon.has_summons):
        return {}

    def place(figure: Figure) -> int:
        key = figure.owner or figure.id
        later = [it for it in foes[foes.index(figure) :] if figure.owner and it.owner == key]
        return (earlier.index(key) if key in earlier else len(earlier)) * len(foes) - len(later)

    return {it.id: place(it) for it in foes}


def tied_characters(dungeon: Dungeon) -> list[Figure]:
    by_initiative = defaultdict(list)
    for character in dungeon.characters:
        if character.id not in (*dungeon.this_round.precedence, *dungeon.acted, *dungeon.this_round.acting):
            by_initiative[dungeon.initiative_of(character)].append(character)
    return next((tied for _, tied in sorted(by_initiative.items()) if len(tied) > 1), [])


def settle_characters(dungeon: Dungeon, tied: list[Figure]) -> Flow[Dungeon]:
    """R4."""
    number, names = dungeon.initiative_of(tied[0]), listing([it.label for it in tied], most=6)
    level = select_piece(tied, (), all_alike(rules.INITIATIVE, f"has initiative {number}"))
    first = (
        yield from level.settle(f"{names} tie on {number}. Whose second card is lower?", [rules.INITIATIVE])
    ).winner
    dungeon = dungeon.with_round(precedence=(*dungeon.this_round.precedence, first.id))
    text = f"{names} tie on initiative {number}, and {first.label} acts first."
    yield Step("order", text, dungeon, facts={"first": first.id}, rules=(rules.INITIATIVE,))
    return dungeon


def next_figure(dungeon: Dungeon) -> Figure | None:
    """None when all have acted, or while a tie between types is open."""
    if (turn := dungeon.turn) is None:
        return None
    for key in (turn.plan.unit, *dungeon.this_round.acting) if turn.plan else dungeon.this_round.acting:
        if (
            (begun := dungeon.by_id.get(key))
            and key not in turn.done
            and (dungeon.plays_rounds or not begun.is_character)
        ):
            return begun
    done = set(turn.done)
    waiting = (monster for monster in dungeon.enemies if monster.id not in done)
    if turn.kind is None:
        # Older stored tables do not keep the type. Their open question is about the monster listed next.
        return min(waiting, key=lambda monster: (monster.initiative, not monster.elite), default=None)
    allies = [it for group in party(dungeon) for it in group if it.id not in done]
    if len(dungeon.enemies) <= len(done) + 1 and len(left := [*waiting, *allies]) <= 1:
        return left[0] if left else None
    tied, ally = next_types(dungeon), allies[0] if allies else None
    if ally and not (
        tied and (tied[0].kind == turn.kind or tied[0].initiative < dungeon.initiative_of(ally))
    ):
        return ally
    return tied[0].waiting[0] if len(tied) == 1 else None


def why_next_by_default(dungeon: Dungeon, monster: Figure) -> tuple[str, ...]:
    """If it is next only by the house default, a sentence that says so."""
    intent = dungeon.intent_of(monster)
    if monster.owner or intent.line or intent.move_spent or intent.stage != "begun":
        return ()
    own = _type_named(dungeon, kinds.kind_id(monster))
    assert own is not None
    if monster.id != own.waiting[0].id:
        return (f"{monster.label} was next when this turn was saved.",)
    peers = [one for one in own.waiting[1:2] if one.elite == monster.elite]
    if peers and _standee(dungeon, monster) in (0, _standee(dungeon, peers[0])):
        pair = f"{monster.label} before or after {peers[0].label}"
        return (f"No standee number puts {pair}, so it goes first.",)
    if own.initiative == own.highest:
        return ()
    others = (one for one in _waiting_types(dungeon) if one.kind != own.kind)
    text = f"Those of its type differ in initiative, so they all act on the lowest, {own.initiative}."
    return (text,) if any(one.initiative <= own.highest for one in others) else ()


class _Leader(NamedTuple):
    """A type, as the players are offered it."""

    id: str
    label: str
    at: int
    initiative: int
    option: Option


@lru_cache(maxsize=512)
def _leader(kind: str, name: str, at: int, initiative: int) -> _Leader:
    """Most of those who wait are offered again at the next tie."""
    return _Leader(kind, name, at, initiative, Option(kind, capitalised(name), at))


def settle_tie(dungeon: Dungeon) -> Flow[Dungeon]:
    """R4."""
    assert dungeon.turn is not None
    waiting, name = _waiting_types(dungeon), kinds.kind_name
    leaders = [
        _leader(it.kind, name(dungeon, it.members[0]), it.waiting[0].at, it.initiative) for it in waiting
    ]
    lowest: Criterion[_Leader] = criteria.least(
        "lowest initiative", rules.INITIATIVE, attrgetter("initiative"), "has initiative {}"
    )
    first = altered(
        select_piece(sorted(leaders, key=attrgetter("at")), (), [lowest]), option=attrgetter("option")
    )
    names, number = listing([*map(attrgetter("label"), first.winners)], most=6), first.winner.initiative
    is_mixed = [it for it in waiting if it.highest > number == it.initiative]
    cited = (rules.INITIATIVE, *only_if(is_mixed, rules.TYPE_ORDER))

    def explainer(query: Query) -> Explanation | None:
        if (monster := next((it for it in dungeon.enemies if it.id == query.id), None)) is None:
            return None
        has_acted = first_failure(monster, [filters.yet_to_act(dungeon, rules.INITIATIVE)])
        own = [it for it in leaders if it.id == kinds.kind_id(monster)]
        return has_acted or replace(first.standing_of(own), rule=cited[-1])

    first = yield from first.settle(f"{names} tie on initiative. Which acts first?", cited, [explainer])
    chosen = next(it for it in waiting if it.kind == first.winner.id)
    tie = f"{names} tie on initiative {number}"
    # Sorted, so that different orders that come to the same thing leave the same position.
    settled = dungeon.with_progress(kind=first.winner.id, plan=None, done=tuple(sorted(dungeon.turn.done)))
    yield Step(
        "order",
        f"{tie}, and the players chose {first.winner.label} to act first.",
        settled,
        facts={"first": first.winner.id},
        rules=(*cited, rules.TYPES),
        marks=(marks.outline([monster.at for monster in chosen.waiting], "mate"),),
        explainers=(explainer,),
    )
    return settled
