"""From the end of a person's speech to the first sound of the answer."""
