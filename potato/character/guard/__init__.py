"""What stands between a proposed change and who Potato is."""
