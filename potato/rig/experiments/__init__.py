"""Predictions about fear and memory, put to the test on the production supervisor."""
