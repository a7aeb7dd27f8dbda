"""The link to a microcontroller: protocol, host side and firmware."""
