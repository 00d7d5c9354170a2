"""Engine.IO itself, on a loopback port, which the test client leaves out."""

import http.client
import json
from contextlib import closing

import gevent
import pytest
import websocket
from gevent.event import Event
from gevent.pywsgi import WSGIServer

from webapp.server import commands, queries
from webapp.server.messages import LONGEST_BURST

PATH = "/socket.io/?EIO=4&transport="


@pytest.fixture
def port(site):
    server = WSGIServer(("127.0.0.1", 0), site.app, log=None)
    server.start()
    yield server.server_port
    server.stop(timeout=0)


def in_thread(client):
    """The server needs this thread, and the clients block."""
    return gevent.get_hub().threadpool.spawn(client).get(timeout=60)


def packet(number, event, message):
    return f"42{number}{json.dumps([event, message])}"


def place(number):
    fields = {"do": "run", "procedure": "place", "arguments": ["seer", f"A{number % 2 + 3}"]}
    return packet(number, "command", {"id": str(number), "seen": number, **fields})


def replies_in(packets):
    return [json.loads(it[it.index("[") :])[0] for it in packets if it.startswith("43")]


def open_websocket(port, key):
    socket = websocket.create_connection(f"ws://127.0.0.1:{port}{PATH}websocket", timeout=30)
    socket.recv()
    socket.send("40" + json.dumps({"table": key}))
    while not socket.recv().startswith("40"):
        pass
    return socket


def test_a_whole_burst_in_one_polling_request_is_done_in_order(port, key):
    def request(query, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("POST" if body else "GET", f"{PATH}polling{query}", body)
            return connection.getresponse().read().decode()

    def client():
        session, replies = "&sid=" + json.loads(request("")[1:])["sid"], []
        request(session, "40" + json.dumps({"table": key}))
        request(session, "\x1e".join(map(place, range(LONGEST_BURST))))
        while len(replies) < LONGEST_BURST:
            replies += replies_in(request(session).split("\x1e"))
        return replies

    assert in_thread(client) == [{"ok": True, "version": done + 1} for done in range(LONGEST_BURST)]


@pytest.mark.parametrize("slow", ["command", "query"])
def test_work_that_outlasts_many_pings_keeps_its_websocket_and_its_place(site, port, key, monkeypatch, slow):
    engine = site.app.extensions["socketio"].server.eio
    engine.ping_interval, engine.ping_timeout = 0.05, 2
    pinged_enough, run, hub = Event(), commands.Run.apply, gevent.get_hub()

    def wait(*_):
        pinged_enough.wait()
        return {}

    monkeypatch.setattr(queries, "other_outcomes", wait)
    monkeypatch.setattr(commands.Run, "apply", lambda it, *rest: (it.seen or wait(), run(it, *rest))[1])
    messages = [packet(9, "outcomes", {})] * (slow == "query") + [place(0), place(1)]

    def client():
        with closing(open_websocket(port, key)) as socket:
            for message in messages:
                socket.send(message)
            received = []
            while len(replies_in(received)) < len(messages):
                received.append(socket.recv())
                assert received[-1] not in ("", "1"), "The server hung up"
                if received[-1] == "2":
                    socket.send("3")
                if received.count("2") == 5:  # Each ping follows the reading of the last pong.
                    hub.loop.run_callback_threadsafe(pinged_enough.set)
            return replies_in(received)

    assert [it.get("version") for it in in_thread(client)] == [None, 1, 2][-len(messages) :]


def test_commands_sent_just_before_hanging_up_are_done(site, port, key):
    socket = in_thread(lambda: open_websocket(port, key))
    table = site.tables.open(site.store.keys.find(key).table_id)
    with closing(socket.sock), gevent.Timeout(30):
        for message in (place(0), place(1), "41"):
            socket.send(message)
        while table.version < 2:
            gevent.sleep(0.01)
    assert site.sit(key).at("seer") == "A4"
