"""Files to validated, frozen specs: ship classes, maps, settings and stat blocks."""
