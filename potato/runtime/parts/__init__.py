"""The robot's parts, each joining one package to the loop, the bus and the store."""
