"""Planning attacks while moving: targets, their tags, Gather and overruns."""
