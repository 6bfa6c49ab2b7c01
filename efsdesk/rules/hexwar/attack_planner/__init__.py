"""The attack planner: forecasts for the marked targets, and the moves that give the best attack on one."""
