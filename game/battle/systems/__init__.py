"""The processors, which alone replace a ship's components."""
