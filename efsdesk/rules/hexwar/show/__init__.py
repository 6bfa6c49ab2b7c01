"""What a hex game shows: the map, the turn bar, the trays and the details under the pointer."""
