"""An order of battle as a table: recognising its columns, reading its rows, and writing it back."""
