"""Following the other side's turn: what is happening now, and afterwards what mattered."""
