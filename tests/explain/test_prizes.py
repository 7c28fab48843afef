import pytest

from game.battle.components import Ionization
from game.battle.planning import plan_shot
from game.battle.snapshot import opening
from game.explain.prizes import prize_sentence
from game.explain.progress import plight_sentence
from game.rules.damage import Level
from game.rules.odds import outcome_odds
from game.rules.plan import Shot
from game.rules.targeting import Aim
from tests.battle.builder import battery, chart, design, ship


@pytest.mark.parametrize(
    ("apart", "hull", "told"),
    [(3, "3D", "Once frozen, it is a prize for A: +2000."), (4, "3D", None), (3, "5D", None)],
)
def test_an_ion_volley_says_when_freezing_would_capture(apart, hull, told):
    captor = ship("A", design(battery(kind="ion", damage="15D"), hull="5D"))
    snapshot = opening(chart([captor], [ship("B", design(battery(), hull=hull), (50, 50 + apart))], set="match"))
    shot = Shot((0,), 1, "Gun")
    assert prize_sentence(snapshot, shot, outcome_odds(plan_shot(snapshot, shot))) == told


def test_a_volley_is_said_to_have_frozen_crippled_or_hulked_its_target():
    whole = opening(chart([ship("A")], [ship("B", at=(50, 60))], set="match")).named("B")
    stopped = whole._replace(damage=whole.damage.with_level(Aim.ENGINES, Level.DESTROYED))
    hulk = stopped._replace(damage=stopped.damage.with_level(Aim.HULL, Level.HEAVY))
    assert plight_sentence(whole, whole._replace(ionization=Ionization(frozen=2))) == "It left B frozen."
    assert plight_sentence(whole, stopped) == "It left B crippled."
    assert plight_sentence(stopped, hulk) == "It left B a crippled hulk."
    assert plight_sentence(stopped, stopped) is None
