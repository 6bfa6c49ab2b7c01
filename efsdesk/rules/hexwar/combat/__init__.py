"""Combat as hex games have it: odds, targets along the front, losses, retreat, advance and true chances."""
