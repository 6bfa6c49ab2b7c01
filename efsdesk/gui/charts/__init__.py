"""The chart editor: the owner's tables in place of the house charts."""
