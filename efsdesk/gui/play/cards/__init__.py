"""Cards that lie on the map and block nothing."""
