"""The ground game of the Europa series, with its engineers."""
