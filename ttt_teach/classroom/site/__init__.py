"""`ttt-teach site`: the course as pages that need no Python."""
