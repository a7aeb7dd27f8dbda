"""`potato bench persona`: whether Potato stays in character, beside the same model left to itself."""
