"""Characters' portraits. Each is as secret as its owner's sheet."""

from fatelog.domain.core import NotAllowed, Unknown

from ..storage.portraits import PortraitStore
from .campaign import Campaign


def portraits(campaign: Campaign) -> dict[str, str]:
    """A digest of each portrait that this seat may see, by its character's id."""
    sheets, digests = campaign._view().game.characters, _store(campaign).digests()
    return {id: digest for id, digest in digests.items() if id in sheets and sheets[id].known}


def portrait(campaign: Campaign, character: str) -> bytes:
    view = campaign._view()
    sheet = view.game.characters[view.scope.find("character", character).id]
    if not (picture := _store(campaign).get(sheet.id) if sheet.known else None):
        raise Unknown("no_portrait", f"{sheet.name} has no portrait.")
    return picture


def portrayed_by(campaign: Campaign, character: str) -> str:
    """The id of a character whose portrait this seat may change."""
    view = campaign._view()
    id = view.scope.find("character", character).id
    sheet = view.game.characters[id]
    if not (view.game.obeys(sheet.id, view.viewer) and sheet.known):
        raise NotAllowed("not_yours", f"{sheet.name}'s portrait is not yours to change.")
    return id


def set_portrait(campaign: Campaign, character: str, picture: bytes | None) -> None:
    """The picture is stored as it is given, so the caller has checked it. None removes the portrait."""
    _store(campaign).put(portrayed_by(campaign, character), picture)


def _store(campaign: Campaign) -> PortraitStore:
    return PortraitStore(campaign._runtime.database, campaign._claim().id)
