"""Routes for the sheet editor, and for portraits."""

from typing import Annotated, Any

from litestar import Response
from msgspec import Meta, Struct

from fatelog.adapters.formats import pictures
from fatelog.engine.api import Campaign, Panel, portraits
from fatelog.engine.api.editing import Form, form
from fatelog.engine.api.reading import panels_of

from ..routing import CAMPAIGN, route

Character = Annotated[str, Meta(description="A character's name or id.")]


class FormWanted(Struct, frozen=True, forbid_unknown_fields=True):
    """A `page` about a `character` or the table, or the sheet of a new character of some `kind`."""

    page: str = "sheet"
    character: Character | None = None
    kind: Annotated[str, Meta(description="Such as `pc` or `npc`.")] | None = None
    draft: Annotated[dict[str, Any], Meta(description="What has been written, by its control's key.")] = {}


@route("POST", f"{CAMPAIGN}/form")
def try_form(campaign: Campaign, body: FormWanted) -> Form:
    """A form's controls and prices, and the commands that would save a draft of it. It stores nothing."""
    return form(campaign, body.draft, body.page, body.character, body.kind)


class Subject(Struct, frozen=True):
    subject: Annotated[str, Meta(description="A word such as `ledger`.")]


@route("GET", f"{CAMPAIGN}/subject-panels")
def subject_panels(campaign: Campaign, query: Subject) -> list[Panel]:
    """The panels that draw one subject, such as a ledger, which are not among the table's."""
    return panels_of(campaign, query.subject, None, None)


@route("GET", f"{CAMPAIGN}/portraits")
def list_portraits(campaign: Campaign) -> dict[str, str]:
    """A digest of each portrait that this viewer may see, by its character's id."""
    return portraits.portraits(campaign)


class Portrayed(Struct, frozen=True):
    character: Character


@route("GET", f"{CAMPAIGN}/portrait", media_types=(pictures.MEDIA_TYPE,))
def portrait(campaign: Campaign, query: Portrayed) -> Response[bytes]:
    """A character's portrait, for those who may see their sheet."""
    return Response(portraits.portrait(campaign, query.character), media_type=pictures.MEDIA_TYPE)


@route("POST", f"{CAMPAIGN}/portrait", status=204, body_bytes=pictures.FILE_BYTES)
def set_portrait(campaign: Campaign, body: bytes, query: Portrayed) -> None:
    """Give a character of one's own a portrait, from a PNG, JPEG, WebP or GIF file. It makes no entry."""
    character = portraits.portrayed_by(campaign, query.character)
    portraits.set_portrait(campaign, character, pictures.portrait_of(body))


@route("DELETE", f"{CAMPAIGN}/portrait", status=204)
def remove_portrait(campaign: Campaign, query: Portrayed) -> None:
    """Take a character's portrait out of the store."""
    portraits.set_portrait(campaign, query.character, None)


ROUTES = [try_form, subject_panels, list_portraits, portrait, set_portrait, remove_portrait]
