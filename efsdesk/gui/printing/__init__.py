"""The one dialog behind File > Print and File > Export."""
