"""Pages as PNG, SVG, PDF or print."""
