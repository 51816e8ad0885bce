"""Reading what other tools and the books write: skills, their translations, and the wording of stunts."""
