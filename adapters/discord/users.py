"""Discord's users, as a campaign's seats know them."""

from fatelog.engine.api import Campaign

_PREFIX = "discord:"


def user_key(user: int) -> str:
    return f"{_PREFIX}{user}"


def users_of(campaign: Campaign) -> dict[str, int]:
    """The Discord id of each player who has one. It takes the GM's seat to be told."""
    keys = {
        player: key.removeprefix(_PREFIX)
        for player, key in campaign.users().items()
        if key.startswith(_PREFIX)
    }
    return {player: int(key) for player, key in keys.items() if key.isdecimal()}
