"""The longer work of single parts, which joins a mechanism to the rest of the robot."""
