"""What the web table's desk and the menu of an entry read. Nothing here stores anything."""
