"""Lines that name no command, and only tell what somebody does or suffers."""
