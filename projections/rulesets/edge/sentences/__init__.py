"""The log's sentences for the events of Fate's Edge."""
