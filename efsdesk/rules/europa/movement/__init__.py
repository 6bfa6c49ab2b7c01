"""Moving: on the ground, administratively, by rail, regauging as one goes, and overruns."""
