"""Forms: trying a draft against the rules, and storing nothing."""
