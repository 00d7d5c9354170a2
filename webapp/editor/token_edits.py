"""Choosing the picture, the colour or the photo of a kind's tokens."""

from webapp.editor.draft import Draft
from webapp.editor.entries import update
from webapp.engine.corrections.adding import palette
from webapp.engine.decisions.steps import Step
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import kind_id, kind_name


def style_tokens(draft: Draft, kind: str, changes: Json) -> Step:
    """A key that is given as None goes back to what is suggested."""
    unit = next((it for it in palette(draft.ruleset, draft.position) if kind_id(it) == kind), None)
    if unit is None:
        raise Refusal("That kind of unit is no longer there.")
    styles = draft.document["token_styles"]
    update(styles.setdefault(kind, {}), changes)
    if not styles[kind]:
        del styles[kind]
    whose = "a" if draft.is_secret(kind) else f"{kind_name(draft.position, unit)}’s"
    return draft.step(f"Changed {whose} token.")
