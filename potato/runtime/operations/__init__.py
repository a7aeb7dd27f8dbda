"""One module for each command that the CLI and HTTP share."""
