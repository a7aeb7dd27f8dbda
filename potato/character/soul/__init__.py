"""Amendments: how a lasting bias becomes part of who Potato is."""
