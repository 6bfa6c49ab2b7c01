"""How an EFS position is described to the window and the printer."""
