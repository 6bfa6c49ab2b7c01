"""What the left mouse button does on the editor's canvas."""
