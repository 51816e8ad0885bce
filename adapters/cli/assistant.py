"""The command that hands a seat to an assistant."""

import sys
from contextlib import redirect_stdout
from importlib.util import find_spec

from fatelog.engine.api import Refused

from .session import Session, as_option, command


@command("mcp")
@as_option
def mcp(session: Session, player: str | None) -> None:
    """Serve the campaign to an assistant, by the Model Context Protocol on standard input and output."""
    if find_spec("mcp") is None:
        raise Refused(
            "no_mcp",
            "This needs the MCP SDK, which is not installed.",
            "Install fatelog with its `mcp` extra.",
        )
    from ..mcp.seat import AssistantSeat
    from ..mcp.server import create_server

    # An assistant starts it unseen, so it must not change which campaign the user's own commands mean.
    campaign = session.store.load(session.required_name())
    with redirect_stdout(sys.stderr):
        seat = AssistantSeat(session.store, campaign if player is None else campaign.as_player(player))
        server = create_server(seat)
    server.run()
