"""How observations add up to entries: one set of rules for the picture and the self-narrative."""
