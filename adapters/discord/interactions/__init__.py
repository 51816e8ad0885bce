"""What people do in Discord: slash commands, buttons, menus and dialogs."""
