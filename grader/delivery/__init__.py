"""An assignment as a package for students' laptops, their CI, or Gradescope."""
