"""Style transfer, recoloring and flankers."""
