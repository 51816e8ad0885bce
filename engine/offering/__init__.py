"""What a tap or a form offers, found by trying commands on the viewer's own game."""
