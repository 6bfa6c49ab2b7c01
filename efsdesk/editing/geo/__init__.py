"""A hex map from layers of real geography. `importer` has the steps, in order."""
