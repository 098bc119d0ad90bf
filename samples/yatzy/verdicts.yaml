# What each sample must get. make.py builds the PDFs and the repository from their sources.
format: 1
samples:
  - path: correct-labels
    about: One HTML label a class, Java-like members, and lines drawn from their other end
  - path: correct-groups
    about: Grouped rectangles, capitals, {abstract}, and a 5 that is a text box of its own
  - path: corrected-next-day.bundle
    about: A repository. With a deadline on 1 March 2026 it has a reversed arrow.

  - path: reversed-arrow
    about: One triangle is at the subclass
    loses: [inheritance]
    at_least: 6.5
  - path: filled-diamond
    about: Composition in place of aggregation
    loses: [aggregation]
  - path: no-multiplicity
    about: The 5 is left out
    loses: [aggregation]
  - path: not-abstract
    about: The class is in italics, but its operation is not
    loses: [abstract]
  - path: missing-member
    about: MatchingCategory has one size
    loses: [membersMatchingCategory]
    at_least: 6.83
  - path: member-in-wrong-box
    about: roll() is in Game
    loses: [membersDie]
    at_least: 6.75
  - path: missing-class
    about: No SequenceCategory, which does not cost the point for inheritance too
    loses: [classSequenceCategory, membersSequenceCategory]

  - path: loose-line
    about: One inheritance arrow stops short of its box
    review: [inheritance]
  - path: no-model
    about: A right diagram with no model in the PDF, as from a scanner
    review:
      [classGame, classDie, classScoringCategory, classNumberCategory, classSequenceCategory,
       classMatchingCategory, membersDie, membersScoringCategory, membersNumberCategory,
       membersSequenceCategory, membersMatchingCategory, abstract, inheritance, aggregation]
