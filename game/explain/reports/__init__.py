"""Printable pages: the battle report and record sheets."""
