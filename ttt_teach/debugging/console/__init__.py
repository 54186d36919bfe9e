"""Playing a program as a person does, at its own prompts, where we cannot call its player."""
