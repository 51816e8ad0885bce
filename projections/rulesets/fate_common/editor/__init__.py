"""The parts of the sheet editor that the Fate rule sets share."""
