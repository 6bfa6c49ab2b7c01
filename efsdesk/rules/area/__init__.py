"""Classic Axis & Allies on territories and sea zones, with landing craft and land mines."""
