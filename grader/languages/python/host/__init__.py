"""Runs in the sandbox, beside the submission. It imports only the standard library."""
