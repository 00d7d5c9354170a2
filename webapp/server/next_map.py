"""Taking a table's party to another map: a sample, another of the host's tables, or a file."""

import json
import secrets

from flask import Blueprint, Response, current_app, jsonify, request

from webapp.engine.definition.documents import write_position
from webapp.engine.history.campaign import is_same_game, next_battle_from
from webapp.engine.model.errors import Refusal
from webapp.engine.model.position import AnyPosition
from webapp.formats.model_files import BadFile, parse_file
from webapp.formats.scenario import check_document, game_path
from webapp.formats.syntax import LARGEST_FILE
from webapp.scenarios import samples
from webapp.server.browsers import held_keys, tables
from webapp.server.commands import NextBattle
from webapp.server.editor_files import refused, too_large
from webapp.server.table_page import hosted
from webapp.server.tables import Table
from webapp.study.table_state import REAL, TableState
from webapp.words import printable

next_map = Blueprint("next_map", __name__)
next_map.register_error_handler(BadFile, refused)
next_map.register_error_handler(Refusal, refused)
next_map.register_error_handler(413, too_large)


class NextBattleOn(NextBattle):
    """Made by the server itself. A worker reads the map."""

    name: str
    data: bytes | None
    """None for a sample."""

    def apply(self, state: TableState, who: str) -> TableState:
        return state.after(state.game.next_battle(self._map(state.game.position)))

    def _map(self, now: AnyPosition) -> AnyPosition:
        if self.data is None:
            return samples()[self.name].position
        file = parse_file(self.data, self.name)
        game = vars(now).get("game") if game_path(file) else None
        return file.checked(lambda document: check_document(document, game)).position


@next_map.post("/t/<key>/next-maps")
def maps(key: str) -> Response:
    table, store = tables().open(hosted(key)), tables().store
    ruleset, records = store.record(table.id).ruleset, map(store.record, _other_tables(table))
    own = [{"table": str(it.id), "title": it.title} for it in records if it.ruleset == ruleset]
    return jsonify(ok=True, tables=own, samples=table.ask(_other_samples))


@next_map.post("/t/<key>/next-battle")
def begin(key: str) -> Response:
    table = tables().open(hosted(key))
    request.max_content_length = 2 * LARGEST_FILE
    (name, data), who = _chosen_map(table), printable(request.form.get("who", "Host"))[:80]
    command = NextBattleOn(
        id=secrets.token_hex(8), seen=table.version, do="next-battle", name=name, data=data
    )
    current_app.extensions["sockets"].apply(table, command, who)
    return jsonify(ok=True)


def _other_tables(table: Table) -> list[int]:
    hosting = (it.table_id for it in held_keys() if it.role == "host" and it.table_id != table.id)
    return [it for it in hosting if not tables().store.record(it).saved.lesson]


def _other_samples(state: TableState) -> list[dict[str, str]]:
    now = state.game.position
    return [
        {"sample": name, "title": it.position.title}
        for name, it in samples().items()
        if is_same_game(now, it.position) and it.position.title != now.title
    ]


def _chosen_map(table: Table) -> tuple[str, bytes | None]:
    if (sample := request.args.get("sample", "")) in samples():
        return sample, None
    if (other := request.args.get("table", -1, type=int)) in _other_tables(table):
        return "table.json", tables().open(other).ask(_as_set_up)
    if not (upload := request.files.get("file")):
        raise Refusal("Choose a map first.")
    return printable(upload.filename or "The file")[:80], upload.read()


def _as_set_up(state: TableState) -> bytes:
    start = next_battle_from(state.history, state.game_of(REAL).cursor.head).position
    return json.dumps(write_position(start.with_only_photos(()))).encode()
