"""Whether planted traits settle in the picture of a person."""
