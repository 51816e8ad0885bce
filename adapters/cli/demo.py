"""The bundled example."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ...engine.store import open as open_store
from ..terminal.text import say, say_entry
from .session import Session, command

EXAMPLE = Path(__file__).parents[2] / "examples" / "accelerated.fate"


@command("demo")
def demo(session: Session) -> None:
    """Play the bundled example in a scratch store, and show it."""
    from ..terminal import views

    with TemporaryDirectory(prefix="fatelog-") as folder, open_store(Path(folder) / "demo.sqlite") as store:
        store.run("demo", EXAMPLE.read_text("utf-8"))
        campaign = store.load("demo")
        for entry in campaign.log():
            say_entry(entry)
        say()
        views.show(campaign, None)
