"""Which pictures a stage of a volley has."""

from game.battle import events as ev
from game.content.maps.steps import Topic
from game.explain.roll_words import first_throw
from game.explain.volleys.account import VolleyAccount
from game.explain.volleys.stage import VolleyStage
from game.ui.kit import theme
from game.ui.views.volley import tiles
from game.ui.views.volley.bars import CompareFigure, SplitFigure
from game.ui.views.volley.dice import DiceFigure, PoolFigure
from game.ui.views.volley.figure import VolleyFigure
from game.ui.views.volley.guns import NamedGunsFigure, hit_figures


def pictures_of(volley: VolleyAccount, stage: VolleyStage, joined: bool) -> list[VolleyFigure]:
    """A stage's pictures. With `joined`, the comparison flows into the split, which is on show below it."""
    plan = volley.plan
    colour = theme.SIDE_COLOURS[volley.attackers[0].side]
    match stage.topic:
        case Topic.HIT:
            return hit_figures(volley, colour)
        case Topic.POOL:
            return [PoolFigure(plan, volley.fired.hits, colour)]
        case Topic.ROLL | Topic.HULL | Topic.BONUS:
            first = plan.damage.dice if stage.topic is Topic.ROLL else 0
            return [DiceFigure(roll.request, first_throw(roll), first) for roll in stage.rolls]
        case Topic.COMPARE:
            return [CompareFigure(volley, colour, joined)]
        case Topic.SPLIT:
            return [SplitFigure(volley, joined)]
        case Topic.SCALE:
            return [tiles.scale_figure(volley)]
        case Topic.GUNS:
            return [NamedGunsFigure(volley)]
    return _of_aftermath(volley, stage.topic)


def _of_aftermath(volley: VolleyAccount, topic: Topic) -> list[VolleyFigure]:
    if topic is Topic.EFFECT and (rolled := volley.caused(ev.EffectRolled)):
        return [tiles.EffectFigure(rolled, volley.rules)]
    if topic is Topic.IONIZED and (ionized := volley.caused(ev.Ionized)):
        return [tiles.IonizedFigure(volley, ionized)]
    damaged = volley.caused(ev.Damaged)
    if damaged is None:
        return []
    return [tiles.compound_figure(damaged) if topic is Topic.COMPOUND else tiles.system_figure(damaged, volley.rules)]
