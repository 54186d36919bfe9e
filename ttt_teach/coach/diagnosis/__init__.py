"""Naming a mistake from what a function does. A wrong name is worse than none."""
