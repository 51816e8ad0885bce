"""Characters as rows of headed cells, for importing and exporting."""
