"""What a notebook shows: the game, the stepper and the views of other objects."""
