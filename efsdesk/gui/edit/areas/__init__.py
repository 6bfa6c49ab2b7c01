"""The editor for maps of areas."""
