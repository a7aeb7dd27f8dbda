"""A life in which the owner gives Potato a pet subject, and the same life without one."""
