"""Speaking first: when Potato may, and what it has to say."""
