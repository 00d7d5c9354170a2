"""The manual and the rules, as pages."""

from flask import Blueprint, Response, abort, render_template, send_from_directory

from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.formats import manual
from webapp.formats.assets import ASSETS
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.position import GamePosition
from webapp.mechanics import PriorityList
from webapp.rulesets import ruleset_names
from webapp.server.browsers import tables
from webapp.server.fragments import render_without_links
from webapp.server.table_page import access_by
from webapp.study.table_state import TableState

manual_pages = Blueprint("manual", __name__)


@manual_pages.get("/manual/<name>")
def page(name: str) -> str:
    if name not in manual.page_names():
        abort(404, "The manual has no such page.")
    titles = {other: manual.page(other).title for other in manual.page_names()}
    return render_template(
        "manual.html", name=name, page=manual.page(name), titles=titles, rulesets=ruleset_names()
    )


@manual_pages.get("/manual/pictures/<name>")
def picture(name: str) -> Response:
    return send_from_directory(ASSETS / "docs/pictures", name)


@manual_pages.get("/t/<key>/rules-<int:node>")
def rules_of_a_game(key: str, node: int) -> str:
    """For a game with no page in the manual. It tells nothing of the position."""
    return render_template("game-rules.html", **tables().open(access_by(key).table_id).ask(_rules, node))


def _rules(state: TableState, node: int) -> Json:
    try:
        game = state.seen_from(node)
    except Refusal as refusal:
        abort(404, str(refusal))
    file = game_of(game.position) if isinstance(game.position, GamePosition) else None
    text = render_without_links(
        "game-rules-text.html",
        game=file,
        meanings={key: PriorityList(key, rows).meanings for key, rows in file.rows.items()} if file else {},
        ruleset=game.ruleset,
        rules={rule.id: rule for rule in game.ruleset.rules},
        texts=manual.rule_texts(game.ruleset.rules),
    )
    return {"title": game.ruleset.title, "is_game_file": file is not None, "text": text}
