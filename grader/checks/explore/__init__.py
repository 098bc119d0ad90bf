"""`explore` checks: scenarios found in the reference, and replayed on submissions."""
