"""What to change on the real board to get from one position to another."""

from collections.abc import Iterator

from webapp.engine.display import Token
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.words import uncapitalised

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def compass_point(degrees: int) -> str:
    return _COMPASS[round(degrees / 45) % 8]


def chores(ruleset: AnyRuleset, before: AnyPosition, after: AnyPosition) -> list[str]:
    old, new = ({token.id: token for token in ruleset.display.tokens(it)} for it in (before, after))
    changes = [
        f"{token.label}: {', '.join(what)}"
        for token in new.values()
        if (what := [*_changes(old.get(token.id), token)])
    ]
    changes += [f"{token.label}: take off {token.at}" for token in old.values() if token.id not in new]
    old_markers, new_markers = (
        {marker.id: marker for marker in ruleset.display.markers(it) if marker.is_piece}
        for it in (before, after)
    )
    for key, marker in old_markers.items():
        if key not in new_markers:
            changes.append(f"{marker.at}: take off {uncapitalised(marker.label)}")
        elif new_markers[key].side != marker.side:
            changes.append(f"{marker.label}: captured")
    return changes


def _changes(old: Token | None, new: Token) -> Iterator[str]:
    if old is None:
        yield f"put on {new.at}"
    elif old.at != new.at:
        yield f"{old.at} → {new.at}"
    if new.shape and (old is None or old.heading != new.heading):
        yield f"facing {compass_point(new.heading)}"
    if change := new.hp - (old.hp if old else new.max_hp):
        yield f"{change:+} health".replace("-", "−")
