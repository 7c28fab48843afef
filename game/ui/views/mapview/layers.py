"""The order in which the map is drawn, and the order in which its labels are given room."""

from game.battle.ship import Ship
from game.ui.kit import theme
from game.ui.views.mapview import (
    areas,
    edge_marks,
    fire_overlays,
    fleet,
    ground,
    hyperspace,
    move_overlays,
    plates,
    rings,
    scoring,
    shading,
    survey,
    tiller,
)
from game.ui.views.mapview.map_frame import MapFrame, Marker
from game.ui.views.mapview.overlays import (
    Area,
    EnemyReach,
    FiringArc,
    Ghost,
    HeldCourse,
    LineOfFire,
    Note,
    Peril,
    Reach,
    Shading,
    Survey,
    TargetMark,
)
from game.ui.views.mapview.tags import pin_badge


def draw_frame(frame: MapFrame, out_of_sight: list[list[Ship]]) -> None:
    ringed = fleet.fully_ringed(frame)
    flights = plates.flights_of(frame)
    ground.draw_ground(frame)
    for area in frame.each(Area):
        areas.draw_area(frame, area)
    zones = scoring.zones_of(frame) + hyperspace.arrivals_of(frame)
    scoring.draw_zones(frame, zones)
    wells = hyperspace.wells_of(frame)
    hyperspace.draw_wells(frame, wells)
    hyperspace.draw_arrivals(frame)
    for arc in frame.each(FiringArc):
        fire_overlays.draw_firing_arc(frame, arc)
    for enemy in frame.each(EnemyReach):
        survey.draw_enemy_reach(frame, enemy)
    for fan in frame.each(Shading):
        shading.draw_shading(frame, fan)
    fleet.draw_underlay(frame)
    fleet.draw_hulls(frame)
    fleet.draw_leaders(frame)
    fleet.draw_rings(frame, ringed)
    for mark in frame.each(TargetMark):
        fire_overlays.draw_target_mark(frame, mark)
    for held in frame.each(HeldCourse):
        move_overlays.draw_held_course(frame, held)
    for ghost in frame.each(Ghost):
        move_overlays.draw_ghost(frame, ghost)
    for reach in frame.each(Reach):
        move_overlays.draw_reach(frame, reach)
    for fan in frame.each(Shading):
        shading.draw_shading(frame, fan, over_hulls=True)
        shading.draw_star(frame, fan)
    for reach in frame.each(Reach):
        tiller.draw_tiller(frame, reach)
    for ghost in frame.each(Ghost):
        move_overlays.draw_course(frame, ghost)
    for surveyed in frame.each(Survey):
        survey.draw_survey(frame, surveyed)
    for line in frame.each(LineOfFire):
        fire_overlays.draw_line_of_fire(frame, line)
    edge_marks.label_the_edge(frame, out_of_sight)
    _label(frame, ringed, flights, zones + wells)
    frame.labels.paint()


def _label(
    frame: MapFrame, ringed: list[Marker], flights: list[list[Marker]], zones: list[scoring.ScoringCircle]
) -> None:
    for marker in ringed:
        ship = marker.ship
        zeros = not frame.jostled(marker)
        rings.label_ring(
            frame, ship.id, marker.point, marker.ring, marker.heading, ship.shields.split, ship.ionized, zeros
        )
    fleet.draw_vectors(frame, ringed, flights)
    ground.label_scale(frame)
    move_overlays.label_ghosts(frame)
    for index, line in enumerate(frame.each(LineOfFire)):
        fire_overlays.label_line_of_fire(frame, index, line)
    plates.label_ships(frame, flights, prominent=True)
    for peril in frame.each(Peril):
        move_overlays.label_peril(frame, peril)
    for surveyed in frame.each(Survey):
        survey.label_survey(frame, surveyed)
    for area in frame.each(Area):
        areas.label_area(frame, area)
    scoring.label_zones(frame, zones)
    _pin_notes(frame, flights)
    plates.label_ships(frame, flights, prominent=False)
    for line in frame.each(LineOfFire)[:1]:
        fire_overlays.label_struck_arc(frame, line)
    for arc in frame.each(FiringArc):
        fire_overlays.label_bands(frame, arc)
    ground.label_ground(frame)


def _pin_notes(frame: MapFrame, flights: list[list[Marker]]) -> None:
    """Pin the notes. What is true of several ships of a close flight is said once."""
    leads = {marker.ship.id: flight[0].ship.id for flight in flights for marker in flight}
    notes = {(leads.get(note.ship.id), note.text): note for note in frame.each(Note)}
    for key, note in notes.items():
        if marker := frame.markers.get(note.ship.id):
            pin_badge(frame, ("note", key), marker.point, marker.ring, (note.text, ""), theme.SECONDARY)
