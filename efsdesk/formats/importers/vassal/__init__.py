"""The boards, pieces and set-ups of a VASSAL module. Nothing in it is run or extracted by name."""
