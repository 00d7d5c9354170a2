"""A skill that moves its target."""

from dataclasses import replace

from webapp.engine import Step, marks
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.facing import headings_toward
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.gamefiles.stats import changes_in_words, with_stats
from webapp.hexes.headings import hex_ahead
from webapp.words import hexes


def _path(actor: GameActor, position: GamePosition, target: GameUnit, far: int) -> list[int]:
    """Straight away from the actor, or toward it for a pull."""
    board, moved, path = position.board, actor.acting_as(target), [target.at]
    ends = (actor.unit.at, target.at)
    headings = headings_toward(board.grid, *(ends if far > 0 else reversed(ends)))
    while len(path) <= abs(far):
        ahead = (hex_ahead(board.grid, path[-1], it) for it in headings)
        free = [
            at
            for at in ahead
            if at is not None
            and at in board.links[path[-1]]
            and at not in position.by_hex
            and moved.can_enter(at)
        ]
        if not free:
            break
        path.append(min(free))
    return path


def pushed(actor: GameActor, key: str, target: GameUnit, position: GamePosition) -> tuple[GamePosition, Step]:
    skill, name = actor.file.skills[key], position.hex_name
    path = _path(actor, position, target, skill.push)
    target, is_short = replace(target, at=path[-1]), len(path) <= abs(skill.push)
    stats = actor.changes(f"skills.{key}.blocked", skill.blocked, target, target=target) if is_short else {}
    position = with_stats(position.with_unit(target), target.id, stats)
    verb = "pushed" if skill.push > 0 else "pulled"
    text = f"is {verb} {name(path[0])} → {name(path[-1])}" if path[1:] else f"cannot be {verb}"
    short = [f"It would go {hexes(abs(skill.push))}, but the way is blocked."] * is_short
    return position, Step(
        "push",
        f"{target.label} {text}.",
        position,
        target.id,
        {"to": name(path[-1]), **stats},
        (actor.rules.PUSHING,),
        (*short, *changes_in_words(target, stats)),
        marks=(marks.line(path if path[1:] else (), "attack"), marks.outline([path[-1]], "target")),
        focus=actor.unit.id,
    )
