"""One volley explained: its stages, its sums, and how lucky it was."""
