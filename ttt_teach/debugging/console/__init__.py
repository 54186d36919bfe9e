"""Playing a program as a person does, at its own prompts or buttons, where we cannot call its player."""
