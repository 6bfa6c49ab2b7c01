"""The side panel and its parts."""
