"""The shot panel, which the battle and the laboratory share: choose a shot, and see its sums and exact odds."""

from game.ui.shot.choosing import shot_actions, shot_at
from game.ui.shot.outcomes import outcome_bar, outcome_rows
from game.ui.shot.overlays import shot_overlays
from game.ui.shot.panel import shot_panel

__all__ = ["outcome_bar", "outcome_rows", "shot_actions", "shot_at", "shot_overlays", "shot_panel"]
