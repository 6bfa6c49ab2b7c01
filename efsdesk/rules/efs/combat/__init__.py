"""Attacks, from their declaration to the advance."""
