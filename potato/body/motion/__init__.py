"""Drops, tumbles, shakes and lifts, found in accelerometer samples as they come."""
