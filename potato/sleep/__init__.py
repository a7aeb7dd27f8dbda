"""Sleep: when it comes, what it does, and the dreams."""
