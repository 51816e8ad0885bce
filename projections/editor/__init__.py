"""The sheet editor: what it draws, and which commands would make a sheet read as somebody has written it."""
