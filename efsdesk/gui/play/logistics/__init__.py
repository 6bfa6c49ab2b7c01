"""Looking ahead: what a move would do to supply, and the turn track."""
