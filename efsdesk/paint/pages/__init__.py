"""Page layout, in millimetres. A page draws itself on any device: preview, file or printer."""
