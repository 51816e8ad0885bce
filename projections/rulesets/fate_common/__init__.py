"""The views, sentences, panels and odds that every Fate rule set shares."""
