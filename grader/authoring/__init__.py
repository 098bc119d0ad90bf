"""For instructors: start an assignment, and prove that its suite grades fairly."""
