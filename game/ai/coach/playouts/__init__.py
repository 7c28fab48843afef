"""Thousands of battles played out at once, on a model that is coarser than the rules.

Ships fly real arcs by a simple policy. The odds of their volleys are the shot model's, and what damage scores is asked
of the rules. `rounds` drives the rest: `wishes` and `flight`, then `fire` and `harm`, then `ending` and `winners`.

Every array has the playout as its last axis. The others are named: s a ship, t a target, b a battery, a an arc.
"""
