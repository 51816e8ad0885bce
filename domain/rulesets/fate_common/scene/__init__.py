"""What happens in a scene: zones, conflicts, turns, contests and challenges."""
