"""The aggregate, and the entries and steps that it is made of."""
