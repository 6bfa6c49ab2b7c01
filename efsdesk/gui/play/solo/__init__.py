"""Playing alone: the computer's turns, its suggestions, and the timeline."""
