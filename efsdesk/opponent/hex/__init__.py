"""The planner for every game on the hex kit. `search.make_plan` thinks, and a `Commander` carries the plan out."""
