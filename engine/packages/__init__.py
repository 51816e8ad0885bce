"""Rule sets in other packages: how they are declared, found, and made into plugins."""
