"""Drawing and prompting at a terminal."""
