"""A bot that prints the game as it is played, and rolls four Fate dice when somebody says "!luck".

    FATELOG_TOKEN=... python bot.py http://127.0.0.1:8000/api/campaigns/NAME [FILE]

FILE keeps its place, so it can be stopped and started again, as can the server.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

CAMPAIGN = sys.argv[1]
PLACE = Path(sys.argv[2] if len(sys.argv) > 2 else "bot.place")
TOKEN = {"Authorization": f"Bearer {os.environ['FATELOG_TOKEN']}"}


def entries(after: str) -> Iterator[dict[str, Any]]:
    request = Request(f"{CAMPAIGN}/events", headers={**TOKEN, "Last-Event-ID": after})
    with urlopen(request, timeout=45) as stream:  # A quiet table still sends a comment every 15 seconds.
        for line in stream:
            if line.startswith(b"data: ") and line.endswith(b"\n"):
                yield json.loads(line.removeprefix(b"data: "))


def send(line: str, key: str) -> None:
    headers = {**TOKEN, "Content-Type": "application/json", "Idempotency-Key": key}
    urlopen(Request(f"{CAMPAIGN}/commands", json.dumps({"line": line}).encode(), headers), timeout=45).close()


def follow() -> None:
    for entry in entries(PLACE.read_text() or "0"):
        struck = f" (strikes {entry['strikes']})" if entry["strikes"] else ""
        print(f"{entry['number']} {entry['text']}{struck}", flush=True)
        if any(event.get("text") == "!luck" for event in entry["events"]):
            # If the bot stops before it has noted its place, the key keeps it from rolling twice.
            send("/roll 4dF", key=f"luck-{entry['number']}")
        PLACE.write_text(str(entry["number"]))


PLACE.touch()
while True:
    try:
        follow()
    except HTTPError as error:
        if error.code != 429 and error.code < 500:
            sys.exit(json.load(error)["detail"])
    except (OSError, HTTPException) as error:
        print(f"Reconnecting: {error}", file=sys.stderr)
    time.sleep(1)
