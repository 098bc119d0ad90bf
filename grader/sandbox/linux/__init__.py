"""Confinement on Linux. Only `client` and `access` run in the grader; the rest is the launcher."""
