"""The log's sentences for the events that the Fate rule sets share."""
