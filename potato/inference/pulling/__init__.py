"""Getting models onto the shelf: the only code in Potato that uses the network."""
