"""Many games between players that need no person, for the balance lab and for measuring the computer."""
