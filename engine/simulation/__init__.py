"""The simulator: random play of any rule set, checked after every entry. `fatelog.testing` is its public face."""
