"""`capital-combat check`."""

from typing import Annotated

import typer

from game.cli.arguments import RulesOption, for_each_file
from game.cli.terminal import say
from game.content.errors import BadInput


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Ship, map, rule-set, fleet, lesson and roster files.")
    ],
    rule_set: RulesOption = None,
) -> None:
    """Validate ship, map, rule-set, fleet, lesson and roster files, and report every mistake."""
    for_each_file(files, lambda file: say(f"{file}: OK, {_describe(file, rule_set)}"))


def _describe(file: str, rule_set: str | None) -> str:
    """What a file holds, in a phrase. Raises BadInput with its mistakes."""
    from game.content.library import holds_a_lesson, holds_a_map, holds_a_rule_set
    from game.content.maps.reader import map_path
    from game.content.roster import read_roster
    from game.content.roster_file import FILE_NAME
    from game.content.rule_sets.files import load_rule_set
    from game.content.ships.reader import load_class
    from game.explain.rule_words import rules_in_words
    from game.explain.words import count
    from game.muster.fleet_file import holds_a_fleet, load_fleet
    from game.muster.prices import fleet_price
    from game.play.lessons import checked_lesson

    path = map_path(file)
    if path.name.casefold() == FILE_NAME:
        characters, problems = read_roster(path)
        if problems:
            raise BadInput(*problems)
        return f"a roster of {count(len(characters), 'character')}"
    if holds_a_lesson(path):
        lesson = checked_lesson(path)
        if not lesson.guided:
            return f"the lesson {lesson.name} ({count(len(lesson.pages), 'page')})"
    if holds_a_fleet(path):
        fleet = load_fleet(path)
        return f"the fleet {fleet.name} ({count(len(fleet.ships), 'ship')}, price {fleet_price(fleet.ships):,})"
    if holds_a_rule_set(path):
        rules = load_rule_set(path)
        return f"the rule set {rules.name} ({rules_in_words(rules._replace(saved_as=None))})"
    if not holds_a_map(path):
        ship = load_class(path)
        guns = sum(len(battery.gun_arcs) for battery in ship.batteries)
        return f"the ship class {ship.name} ({ship.scale}; hull {ship.hull}, shields {ship.shields}, guns {guns})"
    return _describe_map(file, rule_set)


def _describe_map(file: str, rule_set: str | None) -> str:
    from game.cli.maps import load_for_command, told_steps
    from game.explain.score_words import ground_in_words
    from game.explain.words import count

    loaded = load_for_command(file, rule_set)
    # Only taking the steps, as `resolve` does, shows whether each has the rolls that it needs.
    list(told_steps(loaded, file))
    fleets = " against ".join(f"{side.name}: {len(side.ships)}" for side in loaded.spec.sides)
    spec = loaded.spec
    described = f"the map {spec.name} ({fleets}), for {count(spec.rounds, 'round')} under {spec.rules.id}"
    if ground := ground_in_words(spec, spec.rules):
        described += f", with {ground} to hold"
    if not spec.rules.running_score and (spec.ground or any(side.head_start for side in spec.sides)):
        described += ", which keeps no score, so ground and head starts count for nothing"
    return f"{described}. {loaded.settings_note}" if loaded.from_settings else described
