"""Records and the databases that hold them."""
