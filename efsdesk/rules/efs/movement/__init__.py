"""Moving: who may, how far, at what cost, and why not."""
