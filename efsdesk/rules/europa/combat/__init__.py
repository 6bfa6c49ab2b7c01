"""Combat, from choosing the attackers to the advance."""
