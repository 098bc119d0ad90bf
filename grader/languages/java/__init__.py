"""Java submissions."""
