"""Scenarios, from the steps that an instructor types to the causes of their failures."""
