"""Gravity, the guard, biases, the soul and beliefs."""
