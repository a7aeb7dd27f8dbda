"""Living with people: who they are, and what they ask to be reminded of."""
