"""From what a person says to the reply."""
