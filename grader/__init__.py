"""Grade programming assignments, level by level."""
