"""The baseline: Flask and waitress, one synced write and a broadcast. `Served` can start it."""

import json
import sqlite3
import sys
import threading
from pathlib import Path

from flask import Flask, Response, request
from waitress.server import create_server

app, news, views = Flask(__name__), threading.Condition(), [{}]


@app.get("/table")
def page():
    return "<!doctype html><title>Bare</title>"


@app.post("/api/answer")
def answer():
    with news:
        with app.config["sql"] as sql:
            sql.execute("INSERT INTO answers VALUES (?)", [request.get_data()])
        views.append(json.loads(request.get_data()) | {"answers": len(views)})
        news.notify_all()
    return "", 204


@app.get("/api/stream")
def stream():
    def follow():
        seen = None
        while True:
            with news:
                while views[-1] is seen:
                    news.wait()
                seen = views[-1]
            yield f"event: view\ndata: {json.dumps(seen)}\n\n".encode()

    return Response(follow(), mimetype="text/event-stream")


def main():
    folder = Path(sys.argv[sys.argv.index("--data-dir") + 1])
    folder.mkdir(exist_ok=True)
    app.config["sql"] = sql = sqlite3.connect(folder / "bare.sqlite3", check_same_thread=False)
    sql.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        " CREATE TABLE IF NOT EXISTS answers (body)"
    )
    server = create_server(app, host="127.0.0.1", port=0, threads=16)
    print(f"Join at: http://127.0.0.1:{server.effective_port}\nPress Ctrl+C to stop.", flush=True)
    server.run()


if __name__ == "__main__":
    main()
