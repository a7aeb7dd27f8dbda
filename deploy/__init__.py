"""Sets a machine up, for `make` and for the service.

This runs before anything is installed, on the system's Python, which is 3.10 on JetPack 6.
So it uses the standard library alone.
"""
