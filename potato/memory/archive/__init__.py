"""Exports: a text file that holds the memories, facts and fears, and outlives any store format."""
