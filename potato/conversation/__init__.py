"""One turn: recall, prompt, reply."""
