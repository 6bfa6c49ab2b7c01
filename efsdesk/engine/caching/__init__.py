"""The two ways to keep an answer, `cached` and `per_piece`. Neither can give a stale one."""
