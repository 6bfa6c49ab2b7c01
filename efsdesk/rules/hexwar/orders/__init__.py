"""Sending formations and carrying out standing orders, for every game on the kit."""
