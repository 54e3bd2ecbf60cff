"""Times every operation of every puzzle, in every way that it can be asked for. table.py prints the result."""
