"""Markers that lie on hexes, such as noise."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Step, marks
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.position import GamePosition, HexMarker
from webapp.mechanics import Place
from webapp.words import capitalised, listing


def marker_word(word: str) -> str:
    return f"{word.replace('-', ' ')} marker"


def place_of(position: GamePosition, marker: HexMarker) -> Place:
    name = position.hex_name(marker.at)
    return Place(f"marker:{marker.type}:{name}", f"the {marker_word(marker.type)} on {name}", marker.at)


def places_of(word: str, actor: GameActor) -> list[Place]:
    return [place_of(actor.position, it) for it in actor.position.markers if it.type == word]


def with_marker(position: GamePosition, word: str, at: int, is_only: bool = False) -> GamePosition:
    """One that is there already is made new."""
    others = (it for it in position.markers if it.type != word or not (is_only or it.at == at))
    return replace(position, markers=(*others, HexMarker(type=word, at=at)))


def without_marker(position: GamePosition, place_id: str) -> GamePosition:
    return replace(
        position, markers=tuple(it for it in position.markers if place_of(position, it).id != place_id)
    )


def faded(actor_type: type[GameActor], position: GamePosition) -> tuple[GamePosition, Sequence[Step]]:
    """At the end of a round."""
    if not position.markers:
        return position, ()
    lasts = position.file.markers
    aged = [replace(it, age=it.age + 1) if lasts[it.type] else it for it in position.markers]
    gone = [it for it in aged if 0 < lasts[it.type] <= it.age]
    position = replace(position, markers=tuple(it for it in aged if it not in gone))
    names = listing([place_of(position, it).label for it in gone], most=4)
    text = capitalised(f"{names} {'come' if gone[1:] else 'comes'} off the board.")
    drawn = (marks.outline((it.at for it in gone), "target"),)
    return position, [Step("fade", text, position, rules=(actor_type.rules.MARKERS,), marks=drawn)] * bool(
        gone
    )
