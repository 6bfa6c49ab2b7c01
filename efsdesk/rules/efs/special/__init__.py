"""The special units, one to a file. `roster.py` lists them, and `base.py` has the questions that they answer."""
