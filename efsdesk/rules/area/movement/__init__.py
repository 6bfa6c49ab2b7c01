"""Moving by land, sea and air."""
