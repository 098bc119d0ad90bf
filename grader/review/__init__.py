"""The page on which TAs mark a graded class."""
