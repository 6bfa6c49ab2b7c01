"""Playing on the map: what is pointed at, picked up and lit."""
