"""Limits on an imported file, each well above real use. docs/importing.md lists them."""

FILE_BYTES = 16 * 2**20
UNPACKED_BYTES = 64 * 2**20
CELLS = 2_000_000
"""In one sheet, counting the empty ones before each row's last, and an empty row as one."""
FILLED_CELLS = 100_000
FIELDS = 2_000
"""Of one character: a row's cells, or a sheet's blocks."""
VALUES = 1_000_000
"""Objects and lists in JSON."""
NESTING = 64
TEXT_LINES = 50_000
"""In a file of stat blocks."""
TEXT_LINE = 20_000
YAML = 500_000
"""Characters. PyYAML reads slowly."""
