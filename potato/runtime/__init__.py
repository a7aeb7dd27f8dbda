"""The supervisor: the only place that wires things up."""
