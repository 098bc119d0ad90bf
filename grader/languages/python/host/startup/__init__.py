"""A confined whole program has this folder on PYTHONPATH, so it must hold nothing else."""
