"""File > Import: other programs' files, each shown before it is taken."""
