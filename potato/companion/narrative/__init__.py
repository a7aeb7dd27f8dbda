"""What Potato makes of itself."""
