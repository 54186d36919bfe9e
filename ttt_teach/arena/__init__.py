"""Players, matches and exact evaluation."""
