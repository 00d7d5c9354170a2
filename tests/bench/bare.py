"""A Flask-SocketIO server that only broadcasts, on the same listener as Hexplain's."""

from itertools import count

from flask import Flask
from flask_socketio import SocketIO, emit

from webapp.server.launcher import LOOPBACK, _listen, _Server

app, versions = Flask(__name__), count(1)
socketio = SocketIO(app, async_mode="gevent", async_handlers=False)
socketio.on_event("connect", lambda _auth: emit("state", {"version": 0, "scene": ""}))


@socketio.on("command")
def broadcast(command):
    emit("patch", {"version": next(versions), "changes": "x" * command["size"]}, broadcast=True)
    return {"ok": True}


if __name__ == "__main__":
    listener = _listen(LOOPBACK, 0)
    print(listener.getsockname()[1], flush=True)
    _Server(listener, app, log=None).serve_forever()
