"""Finds the built-in phrases that a lesson's page has besides those of its picture."""

from collections.abc import Iterator, Sequence

from jinja2 import nodes

from sandbox.extras.page import markup
from sandbox.extras.page.effect import may_add_a_plot
from sandbox.extras.page.plots import PlotLog, time_axis
from sandbox.record.phrases import name_cues
from sandbox.record.shooting import ShotSetup
from sandbox.scene.words import LANGUAGE, Words
from sandbox.view.cast import Cast
from sandbox.view.style import theme_named


def expect(setups: Sequence[ShotSetup], words: Words) -> None:
    """Tell a lesson's table of words what its page can show. The setups are those of its steps."""
    for setup in setups:
        step = setup.shot.step
        if step and step.is_open_ended and step.controls and may_add_a_plot(setup.shot):
            _make_added_plots(setup)
    words.expect(LANGUAGE, *_phrases_in("page.html"))


def _make_added_plots(setup: ShotSetup) -> None:
    """Make each plot that the page may add to a step, to show what its controls do."""
    run = setup.dry_run
    scene = setup.shot.source.scene
    casts = [Cast(lane, index, setup.view) for index, lane in enumerate(run.lanes)]
    for focus in [scene.focus] if scene.focus else scene.actors:
        for kind in run.plots(focus):
            log = PlotLog(kind, casts, time_axis([setup.shot]), theme_named(setup.options.theme))
            log.plot([log])
            name_cues(scene)


def _phrases_in(name: str) -> Iterator[str]:
    """Yield the first argument of each call of `phrase` in a template."""
    environment = markup.template(name).environment
    source = (markup.TEMPLATES / name).read_text(encoding="utf-8")
    for call in environment.parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "phrase":
            yield call.args[0].as_const()
