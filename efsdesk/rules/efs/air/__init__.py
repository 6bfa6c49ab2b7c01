"""Aircraft: readiness, missions, air combat and AA fire."""
