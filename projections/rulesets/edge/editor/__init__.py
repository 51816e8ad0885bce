"""The forms of Fate's Edge: a sheet, a downtime and a game session's awards, each with its prices."""
