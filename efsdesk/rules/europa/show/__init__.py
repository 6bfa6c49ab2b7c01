"""How a Europa position is described to the window and the printer."""
