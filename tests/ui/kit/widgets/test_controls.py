from game.ui.kit.widgets import (
    Button,
    Canvas,
    Card,
    Choice,
    Column,
    Dropdown,
    Label,
    Option,
    Row,
    Slider,
    Stepper,
    Toggle,
)
from tests.ui.stage import State, stage


def form():
    state = State(aim="hull", level="cadet", wild=False, guns=19, speed=0.0, card=False)
    aims = [Option("hull", "Hull"), Option("engines", "Engines"), Option("command", "Command", disabled="Too hard.")]
    levels = {"cadet": "Cadet", "captain": "Captain", "admiral": "Admiral"}

    def build():
        return Column(
            Choice(aims, state.aim, state.setter("aim"), tip="Where to aim."),
            Dropdown(levels, state.level, state.setter("level"), tip="Who plays."),
            Toggle("Wild die", state.wild, state.setter("wild"), tip="Rule."),
            Stepper(state.guns, state.setter("guns"), 0, 20, tip="Guns."),
            Slider(state.speed, state.setter("speed"), 0.0, 1.0, 0.1, tip="Speed.", key="speed"),
            Card(Label("Lantern"), on_click=lambda: state.setter("card")(True), tip="Pick."),
            width=400,
            gap=4,
        )

    return stage(lambda: Column(build())), state


FILLED = State(aim="engines", level="admiral", wild=True, guns=20, speed=1.0, card=True)


def test_the_mouse_alone_works_every_control():
    game, state = form()
    for label in ("Engines", "Cadet", "Admiral", "Wild die", "More", "More", "Lantern"):
        game.click(label)
    game.drag("speed", (900, 500))
    assert state == FILLED


def test_the_keyboard_alone_works_every_control():
    game, state = form()
    game.press("Tab", "Right", "Space")
    game.press("Down", "Enter", "Down", "Down", "Enter")
    game.press("Tab", "Space")
    game.press("Tab", "Tab", "Enter")
    game.press("Tab", "End", "Left")
    assert state.speed == 0.9
    game.press("Right", "Down", "Enter")
    assert state == FILLED


def test_an_unavailable_option_says_why_and_does_nothing():
    game, state = form()
    game.hover("Command")
    game.wait(1)
    assert game.app.tooltip.words == "Where to aim. Too hard."
    game.click("Command")
    assert state.aim == "hull" and game.app.toasts.showing[0].text == "Too hard."


def test_a_tooltip_stays_away_after_a_click_until_the_mouse_moves():
    game, _ = form()
    game.click("Wild die")
    game.wait(2)
    assert game.app.tooltip.words == ""
    x, y = game.point("Wild die")
    game.hover((x + 12, y))
    game.wait(1)
    assert game.app.tooltip.words == "Rule."


def test_the_focused_control_shows_its_tooltip():
    game, _ = form()
    game.tab_to("Wild die")
    game.wait(1)
    assert game.app.tooltip.words == "Rule."


def test_releasing_elsewhere_is_no_click():
    game, state = form()
    game.drag("Engines", (900, 500))
    assert state.aim == "hull"


def test_a_click_outside_a_menu_only_closes_it():
    game, state = form()
    engines = game.point("Engines")
    game.click("Cadet")
    game.click(engines)
    assert game.front is game.scene and (state.aim, state.level) == ("hull", "cadet")


def test_a_button_keeps_the_focus_when_its_label_changes():
    state = State(playing=False)

    def build():
        switch = Button("Pause" if state.playing else "Play", lambda: state.setter("playing")(not state.playing))
        return Row(Button("Back", print), switch)

    game = stage(build)
    game.press("Tab", "Tab", "Space")
    assert game.front.tree.focus.words == "Pause"


def test_a_canvas_gets_the_mouse_in_its_own_units_across_rebuilds():
    seen = []
    game = stage(
        lambda: Column(Canvas(lambda *_: None, on_pointer=seen.append, on_wheel=seen.append, grow=1), padding=100),
        size=(3200, 1800),
    )
    game.drag((150, 150), (50, 250), button=3, steps=2)
    assert [(event.kind, event.pos, event.delta, event.dragged, event.button) for event in seen] == [
        ("press", (50, 50), (0, 0), False, 3),
        ("drag", (0, 100), (-50, 50), True, 3),
        ("drag", (-50, 150), (-50, 50), True, 3),
        ("release", (-50, 150), (0, 0), True, 3),
    ]
    game.click((200, 200), times=2, holding="Shift")
    assert [(event.double, event.shift) for event in seen[4::2]] == [(False, True), (True, True)]
    game.wheel((200, 200), -2)
    assert seen[-1].wheel == -2


def test_only_a_live_canvas_is_painted_without_a_rebuild():
    painted = []

    def canvas(name, **keywords):
        return Canvas(lambda *_: painted.append(name), grow=1, **keywords)

    game = stage(
        lambda: Row(canvas("live", live=True, on_hover=lambda _: False), canvas("still"), canvas("kept", version=1))
    )
    painted.clear()
    game.hover((10, 10))
    assert painted == ["live"] and game.scene.builds == 1
    game.scene.refresh()
    game.send()
    assert sorted(painted) == ["live", "live", "still"]
