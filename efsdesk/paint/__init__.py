"""One painter for screen, PNG, SVG and PDF, working in map units. It knows no ruleset."""
