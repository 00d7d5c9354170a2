"""How cards and dice are drawn."""

from webapp.engine.display.widgets import CardEffect, CardFace, CardNumber, DiceFaces, Face, PatternGrid
from webapp.hexes.patterns import upright_offsets
from webapp.rulesets.voyage.art import die_face
from webapp.rulesets.voyage.boarders import effect
from webapp.rulesets.voyage.model import NUMERALS, Card, Die, Enemy, Progress, Sea
from webapp.words import hexes

_GROUP_COLOURS = {1: "#1f6258", 2: "#523c87", 3: "#7d2433", None: "#1f4468"}


def colour(card: Card) -> str:
    return _GROUP_COLOURS[card.act]


def picture(card: Card) -> str:
    return "galleon" if card.kind == "ship" else "tentacles"


def card_face(sea: Sea, enemy: Enemy) -> CardFace:
    card = sea.card_of(enemy)
    figures = [CardNumber("Health", str(card.health), "heart"), CardNumber("Dice", str(card.dice), "die")]
    if card.kind == "ship":
        return _ship_face(sea, card, figures)
    fired = progress.abilities if (progress := sea.progress_of(enemy)) else ()
    return CardFace(
        title=card.name,
        colour=colour(card),
        picture=picture(card),
        figures=[*figures, CardNumber("Spoils", str(card.spoils or 0), "chest")],
        emblem=CardNumber("Act", NUMERALS[card.act or 1]),
        effects=[
            CardEffect([die_face(name) for name in ability.faces], effect(ability), index in fired)
            for index, ability in enumerate(card.abilities)
        ],
    )


def _ship_face(sea: Sea, card: Card, figures: list[CardNumber]) -> CardFace:
    cells = upright_offsets(card.pattern or ())
    return CardFace(
        title=card.name,
        colour=colour(card),
        picture=picture(card),
        figures=figures,
        head=CardNumber("Range", str(card.engagement)),
        grid=PatternGrid(f"Firing pattern of {hexes(len(cells))}", cells, "enemy-hull"),
        foot=CardNumber(
            "Destination", "none" if card.destination is None else sea.hex_name(card.destination), "flag"
        ),
    )


def _spent_on(die: Die) -> str:
    """Half of a pair is half of what the pair bought."""
    is_paired = die.spent in ("turn", "sail", "shot") and die.face != (
        "damage" if die.spent == "shot" else "move"
    )
    return f"½ {die.spent}" if is_paired else die.spent or ""


def dice_faces(card: Card, progress: Progress) -> DiceFaces:
    rolled = [die_face(die.face, _spent_on(die)) for die in progress.dice]
    return DiceFaces("Dice", [*rolled, *[Face("not rolled")] * (card.dice - len(rolled))])
