"""Charts that an owner can replace."""
