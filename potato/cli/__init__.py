"""The `potato` command."""
