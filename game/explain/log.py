"""The log: a line for every event, with its round, its side, its rule and its rolls."""

from game.battle import events as ev
from game.battle.history import Entry
from game.battle.snapshot import Phase
from game.explain.log_line import LogLine
from game.explain.sentences import sentence_of

# The tags that are not the name of the phase.
_TAGS: dict[type, str] = {
    ev.PhaseBegan: "Round",
    ev.CommandRolled: "Command",
    ev.TieTossed: "Command",
    ev.SidePlotted: "Plot",
    ev.ShipArrived: "Move",
    ev.HarmScored: "Score",
    ev.GroundScored: "Score",
    ev.ForcePointSpent: "Point",
    ev.CharacterPointsSpent: "Point",
    ev.RefereeActed: "Referee",
    ev.BattleEnded: "Result",
}


def lines_of(entry: Entry) -> list[LogLine]:
    """One line for each event, but for the beginnings of phases within a round."""
    lines = []
    round_, phase = entry.before.turn.round, entry.before.turn.phase
    for event in entry.events:
        if isinstance(event, ev.PhaseBegan):
            round_, phase = event.round, event.phase
            if phase is not Phase.COMMAND:
                continue
        sentence = sentence_of(event, entry)
        tag = _tag(event, phase)
        side = sentence.side
        if side is None and sentence.ship is not None:
            side = entry.after.ships[sentence.ship].side
        rolls = tuple(roll for roll in sentence.rolls if roll)
        lines.append(LogLine(tag, round_, side, sentence.ship, sentence.parts, sentence.rule, event, rolls))
    return lines


def _tag(event: ev.Event, phase: Phase) -> str:
    # Plots are flown within the Plot phase.
    return _TAGS.get(type(event), "Move" if phase is Phase.PLOT else phase.capitalize())
