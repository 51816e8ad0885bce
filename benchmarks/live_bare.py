"""The yardstick for live.py: a Litestar handler that does one durable SQLite insert and one broadcast."""

import asyncio
import socket
import sqlite3
import sys
from collections.abc import AsyncIterator
from typing import Any

import uvicorn
from litestar import Litestar, Request, get, post
from litestar.response import Stream

database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (body BLOB)")
queues: list[asyncio.Queue[bytes]] = []


@post("/commands", status_code=200)
async def commands(request: Request[Any, Any, Any]) -> dict[str, int | None]:
    body = await request.body()
    number = database.execute("INSERT INTO log VALUES (?)", [body]).lastrowid
    for queue in queues:
        queue.put_nowait(b"id: %d\ndata: %b\n\n" % (number or 0, body))
    return {"number": number}


@get("/events")
async def events() -> Stream:
    queue: asyncio.Queue[bytes] = asyncio.Queue()
    queues.append(queue)

    async def frames() -> AsyncIterator[bytes]:
        while True:
            yield await queue.get()

    return Stream(frames(), media_type="text/event-stream")


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"Serving at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
app = Litestar([commands, events], openapi_config=None, logging_config=None)
uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1)).run([listener])
