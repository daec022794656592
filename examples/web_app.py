"""An HTTP app on `Match` alone. Any number of workers can share its database.

flask --app examples/web_app.py run

POST /matches {"game": "black-cat", "seats": 3}    gives each seat a secret token
GET  /seats/TOKEN?since=N                          gives that seat's snapshot
POST /seats/TOKEN {"event": {...}, "key": "...", "prompt": "..."}
"""

import secrets
import sqlite3
from contextlib import closing
from typing import Any

from flask import Flask, Response, abort, jsonify, request

from tabletop_rules import IllegalEvent, Match, StalePrompt, TabletopError, create, to_data
from tabletop_rules.core import SomeGame


def create_app(database: str = "matches.db") -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 10_000

    def sql(statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    sql("CREATE TABLE IF NOT EXISTS matches (id INTEGER PRIMARY KEY, version, record)")
    sql("CREATE TABLE IF NOT EXISTS seats (token PRIMARY KEY, id, seat)")

    def load(token: str) -> tuple[int, int, int, Match[SomeGame]]:
        query = (
            "SELECT id, version, seat, record FROM seats JOIN matches USING (id) WHERE token = ?"
        )
        ((id, version, seat, record),) = sql(query, token) or abort(404)
        return id, version, seat, Match.loads(record)

    def body() -> dict[str, Any]:
        try:
            return request.json if isinstance(request.json, dict) else abort(400)
        except RecursionError:
            abort(400)

    @app.after_request
    def keep_out_of_caches(response: Response) -> Response:
        response.cache_control.no_store = True  # An answer holds a seat's secrets.
        return response

    @app.post("/matches")
    def new_match() -> Response:
        game = create(body().get("game", ""), body().get("seats"), body().get("variants", []))
        ((id,),) = sql("INSERT INTO matches VALUES (NULL, 0, ?) RETURNING id", Match(game).dumps())
        tokens = [secrets.token_urlsafe() for _ in range(game.seats)]
        for seat, token in enumerate(tokens):
            sql("INSERT INTO seats VALUES (?, ?, ?)", token, id, seat)
        return jsonify(tokens=tokens)

    @app.get("/seats/<token>")
    def look(token: str) -> Response:
        _, _, seat, match = load(token)
        return jsonify(to_data(match.snapshot(seat, request.args.get("since", type=int))))

    @app.post("/seats/<token>")
    def play(token: str) -> Response:
        while True:
            id, version, seat, match = load(token)
            event = match.game.event_from_data(body().get("event"))
            if not match.play(seat, event, key=body().get("key"), prompt=body().get("prompt")):
                return jsonify(played=False)
            # Compare and swap: if another worker saved first, play again on what it saved.
            swap = (
                "UPDATE matches SET version = version + 1, record = ? WHERE id = ? AND version = ?"
            )
            if sql(f"{swap} RETURNING id", match.dumps(), id, version):
                return jsonify(played=True)

    @app.errorhandler(TabletopError)
    def refuse(error: TabletopError) -> tuple[Response, int]:
        if isinstance(error, IllegalEvent):
            return jsonify(error=error.text, rule=error.rule), 422
        return jsonify(error=str(error)), 409 if isinstance(error, StalePrompt) else 400

    return app
