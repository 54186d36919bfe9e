"""Playing a program at its own prompts or buttons, where we cannot call its player."""
