"""Making and changing characters on a form."""

from fatelog.projections.editor.drafts import Draft

from ..editing.forms import Form, creation_form, page_form
from .campaign import Campaign

__all__ = ["Form", "form"]


def form(campaign: Campaign, draft: Draft, page: str, character: str | None, kind: str | None) -> Form:
    """A page of the editor, or with a `kind`, the sheet of a new character. It stores nothing."""
    view = campaign._view()
    return page_form(view, page, character, draft) if kind is None else creation_form(view, kind, draft)
