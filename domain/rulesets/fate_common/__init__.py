"""The mechanics that every Fate rule set is built from, FATEKit included."""
