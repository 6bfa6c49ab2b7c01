"""Looking ahead while moving: targets, their tags, Gather, overruns and what a drop would do to supply."""
