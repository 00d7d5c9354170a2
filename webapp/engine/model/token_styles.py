"""What the user has chosen for the tokens of one kind of unit."""

from dataclasses import dataclass

from webapp.engine.model.fields import Model, Name
from webapp.engine.model.terrain import Colour, PhotoId

LETTERS = "letters"
"""As a `picture`: the first letters of its name, though the name suggests a drawing."""


@dataclass(frozen=True, kw_only=True)
class TokenStyle(Model):
    picture: Name | None = None
    colour: Colour | None = None
    photo: PhotoId | None = None
    """Of the miniature. It covers the picture."""
