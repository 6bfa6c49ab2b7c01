"""Forms: an input for each kind of line, the form that holds them, and the panels beside the map."""
