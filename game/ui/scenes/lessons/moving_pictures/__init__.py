"""The pages of a lesson that are moving pictures: two rule sets side by side, vectors adding up, and a hit landing."""
