"""A map's steps as they are told, in a lesson or by `resolve`."""
