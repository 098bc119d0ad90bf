"""The kinds of check, a module or package for each. `grader.kinds` lists them."""
