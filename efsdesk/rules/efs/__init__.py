"""The East Front Series."""
