"""Stand-ins for the parts: the same registers, bytes and failures, driven by a World of true values."""
