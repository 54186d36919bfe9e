"""Running and recording a function that may be wrong in any way."""
