"""Reading a board as someone typed or pasted it. Where two readings fit, neither is chosen."""
