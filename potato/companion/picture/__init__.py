"""What Potato makes of each person."""
