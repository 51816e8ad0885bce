"""File formats. Readers give a `Party` and writers take a `Grid` or a `Report`, so none knows a rule."""
