"""A seat that is handed to an assistant."""

from ..commands.assistant import AssistantSender
from .campaign import Campaign


def for_assistant(campaign: Campaign) -> Campaign:
    """The same seat, whose `send` and `do` refuse typed dice, the taking back of rolls, and waivers."""
    runtime, repository, seat = campaign._runtime, campaign._repository, campaign.seat
    guarded = Campaign(runtime, repository)
    guarded._sender = AssistantSender(runtime, repository, seat.player or None, seat.identity)
    return guarded
