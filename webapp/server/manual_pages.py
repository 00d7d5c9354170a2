"""The manual and the rules, as pages."""

from flask import Blueprint, abort, render_template

from webapp.formats import manual
from webapp.rulesets import ruleset_names

manual_pages = Blueprint("manual", __name__)


@manual_pages.get("/manual/<name>")
def page(name: str) -> str:
    if name not in manual.page_names():
        abort(404, "The manual has no such page.")
    titles = {other: manual.page(other).title for other in manual.page_names()}
    return render_template(
        "manual.html", name=name, page=manual.page(name), titles=titles, rulesets=ruleset_names()
    )
