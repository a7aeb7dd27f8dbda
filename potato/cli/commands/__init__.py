"""Commands that run in their own process, each a click command named `command`."""
