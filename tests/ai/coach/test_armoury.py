import numpy as np
import pytest

from game.ai.coach.playouts.armoury import hit_after_hit
from game.rules.targeting import Aim
from game.rules.weapons import Kind

# The columns are shields, ionized, light, heavy, severe and destroyed, and one that a hull never has.
HALF_HEAVY = np.array([0, 0, 0, 0.5, 0, 0, 0], np.float32)


def test_the_damage_of_guns_that_fire_singly_compounds():
    by_hits = hit_after_hit(HALF_HEAVY, 3, Kind.BEAM, Aim.HULL)
    assert by_hits[0].sum() == 0
    assert by_hits[2] == pytest.approx([0, 0, 0, 1 / 2, 1 / 4, 0, 0])
    assert by_hits[3] == pytest.approx([0, 0, 0, 3 / 8, 3 / 8, 1 / 8, 0])


@pytest.mark.parametrize(("kind", "aim"), [(Kind.ION, Aim.HULL), (Kind.BEAM, Aim.WEAPONS)])
def test_of_other_results_the_worst_counts(kind, aim):
    assert hit_after_hit(HALF_HEAVY, 3, kind, aim)[3] == pytest.approx([0, 0, 0, 7 / 8, 0, 0, 0])
