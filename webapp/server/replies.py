"""The sender of a message always hears back, whatever happens."""

import logging
from collections.abc import Callable

from webapp.engine.history.game import LookingBack
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.turns.runner import ActivationFailed
from webapp.server.keys import Forbidden
from webapp.server.messages import TooFast
from webapp.server.tables import Stale

log = logging.getLogger(__name__)

_CODES: dict[type[Refusal], str] = {
    Stale: "stale",
    LookingBack: "looking-back",
    Forbidden: "forbidden",
    TooFast: "too-fast",
}


def reply_of(handle: Callable[[], Json]) -> Json:
    try:
        return {"ok": True, **handle()}
    except Refusal as refusal:
        return _refused(_CODES.get(type(refusal), "refused"), str(refusal))
    except ActivationFailed as failure:
        log.exception("An activation failed")
        culprit = {"id": failure.actor, "label": failure.label}
        return _refused("failed", f"{failure} Nothing has changed.") | {"skip": culprit}
    except Exception:
        log.exception("A message could not be handled")
        return _refused("failed", "Something went wrong on the server. Nothing has changed.")


def _refused(code: str, error: str) -> Json:
    return {"ok": False, "code": code, "error": error}
