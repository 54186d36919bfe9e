"""`ttt-teach grade`: from a folder of notebooks to a sheet of results."""
