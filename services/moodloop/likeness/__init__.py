"""How alike designs are: distances on a catalog's own scale, near-duplicates, and palettes."""
