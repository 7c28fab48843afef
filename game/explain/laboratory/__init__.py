"""The laboratory's bench, and the figures of its views."""
