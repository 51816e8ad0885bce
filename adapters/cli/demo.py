"""The bundled example."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from fatelog.engine.api import GM
from fatelog.engine.api import open as open_store

from ..terminal.text import say, say_entry
from .serve import serve_campaign
from .session import Session, command

EXAMPLE = Path(__file__).parents[2] / "examples" / "accelerated.fate"


@command("demo")
@click.option("--serve/--no-serve", default=None, help="Go on to serve it. By default, only at a terminal.")
@click.option("--port", default=0, type=click.IntRange(0, 65535), help="By default, a free one.")
def demo(session: Session, serve: bool | None, port: int) -> None:
    """Play the bundled example in a scratch store, show it, and serve it to your browser."""
    from ..terminal import views

    with TemporaryDirectory(prefix="fatelog-") as folder, open_store(Path(folder) / "demo.sqlite") as store:
        store.run("demo", EXAMPLE.read_text("utf-8"))
        campaign = store.load("demo")
        for entry in campaign.log():
            say_entry(entry)
        say()
        views.show(campaign, None)
        if sys.stdin.isatty() and sys.stdout.isatty() if serve is None else serve:
            say()
            serve_campaign(store, campaign, [GM.player, campaign.show()["seats"][0]["player"]], port=port)
