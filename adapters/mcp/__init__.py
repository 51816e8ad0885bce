"""A campaign as a Model Context Protocol server, from one seat. It needs the extra `mcp`."""
