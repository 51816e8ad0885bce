"""File formats. Readers give a `SheetFile` and writers take a `Grid` or a `Report`, so none knows a rule."""
