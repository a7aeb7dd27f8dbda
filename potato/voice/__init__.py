"""Text cleaning, speech and hearing."""
