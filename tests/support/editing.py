"""Filling in the editor's forms, as the web table does."""

from fatelog.engine.api.editing import form


class Editor:
    def __init__(self, table, by=None, *, character=None, kind=None, page="sheet"):
        self.campaign = table.seen_by(by)
        self._which = page, character, kind

    def form(self, draft=None):
        return form(self.campaign, draft or {}, *self._which)

    def control(self, key, draft=None):
        return next(c for section in self.form(draft).sections for c in section.controls if c.key == key)

    def totals(self, draft=None):
        return {each.label: each.value for each in self.form(draft).totals}

    def outcomes(self, draft):
        return [each.outcome for each in self.form(draft).verdicts]

    def save(self, draft):
        """Gives the types of the commands that were sent."""
        verdicts = self.form(draft).verdicts
        assert [each.notes for each in verdicts if each.outcome == "refused"] == []
        commands = [command for each in verdicts for command in each.commands]
        for command in commands:
            self.campaign.send(command)
        return [each["type"] for each in commands]

    def refusal(self, draft):
        (refused,) = (each for each in self.form(draft).verdicts if each.outcome == "refused")
        return refused.notes[0]

    def row(self, key, title):
        return f"{key}/{next(each.id for each in self.control(key).rows if each.title == title)}"

    def place(self, label):
        return next(c.key for section in self.form().sections for c in section.controls if c.label == label)
