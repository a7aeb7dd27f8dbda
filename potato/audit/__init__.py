"""Checking Potato's claims about itself, and explaining what it did."""
