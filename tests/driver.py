"""Drives the window as a user does: by events in pygame's queue, aimed at what is on the screen."""

from typing import ClassVar
from unittest.mock import patch

import pygame

from sandbox.app.display import start_display
from sandbox.app.state.open_scene import Launch
from sandbox.app.window import Window
from sandbox.scene.load import load_scene
from sandbox.view.charts import chart
from sandbox.view.surfaces import CachedSurface


def event(kind, **fields):
    """Return an event with the fields that SDL always gives it."""
    usual = {"scancode": 0, "mod": 0, "unicode": ""} if kind in (pygame.KEYDOWN, pygame.KEYUP) else {}
    usual |= {"precise_y": fields["y"]} if kind == pygame.MOUSEWHEEL else {}
    return pygame.Event(kind, usual | fields)


class Driver:
    opened: ClassVar = []
    """The open windows, which must be closed before pygame's display is."""

    def __init__(self, *scenes, size=(1280, 720), **launch):
        assert start_display()
        pygame.event.clear()
        self.reports = []
        self.window = Window(
            Launch([load_scene(each) for each in scenes or ["tour"]], **launch), self.reports.append, size
        )
        self.opened.append(self.window.display)
        self.session = self.window.session
        self.settle()

    @property
    def playback(self):
        return self.session.transport.playback

    @property
    def data(self):
        return self.session.scene.document.source.data

    @property
    def busy(self):
        session = self.session
        simulating = self.playback.busy or session.transport.previewer.busy or session.other_run.busy
        return simulating or session.jobs.pending

    def lane(self, index=0):
        return self.playback.lanes[index]

    def hero(self, index=0):
        return self.lane(index).world.walkers["hero"]

    def settle(self):
        """Run frames until two in a row end with no work left, since any frame may start more."""
        calm = 0
        while calm < 2:
            self.window.frame(0)
            calm = 0 if self.busy else calm + 1

    def play(self, seconds, dt=0.1):
        for _ in range(round(seconds / dt)):
            self.window.frame(dt)
            while not self.playback.settled:
                self.window.frame(0)
        self.settle()

    def post(self, kind, **fields):
        pygame.event.post(event(kind, **fields))
        self.settle()

    def key(self, key, mod=0, scancode=0, unicode=""):
        code = key if isinstance(key, int) else pygame.key.key_code(key)
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=code, mod=mod, scancode=scancode, unicode=unicode))
        self.settle()

    def ctrl(self, key):
        self.key(key, pygame.KMOD_LCTRL)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.key("return")

    def shows(self, name):
        return any(region.name == name for region in self.window.ui.regions)

    def place(self, where, share=0.5):
        """Return the pixel to aim at. `where` is a control's name, or already a pixel."""
        if not isinstance(where, str):
            return where
        rect = self.window.ui.rect_of(where)
        assert rect.width and rect.height, f"{where} is out of sight"
        return round(rect.x + (rect.width - 1) * share), rect.centery

    def ground(self, x, y, cell=0):
        return tuple(map(round, self.session.viewport.picture.view.cells[cell].to_screen((x, y))))

    def move(self, where):
        self.post(pygame.MOUSEMOTION, pos=self.place(where), rel=(0, 0), buttons=(0, 0, 0))

    def press(self, where, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.place(where), button=button)

    def release(self, where, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self.place(where), button=button)

    def click(self, *places, button=1):
        for where in places:
            pixel = self.place(where)
            self.press(pixel, button)
            self.release(pixel, button)

    def drag(self, start, end, let_go=True):
        (x0, y0), (x1, y1) = self.place(start), self.place(end)
        self.press((x0, y0))
        for share in (0.3, 0.7, 1):
            self.move((round(x0 + (x1 - x0) * share), round(y0 + (y1 - y0) * share)))
        if let_go:
            self.release((x1, y1))

    def slide(self, name, to, let_go=True):
        self.drag(name, self.place(name, to), let_go)

    def picture(self):
        return self.window.display.surface.copy()

    def draw_afresh(self):
        """Redraw the window over a magenta surface, with every cache bypassed."""
        self.window.display.surface.fill("magenta")
        self.window.ui.inputs += 1
        chart._backdrop.cache_clear()
        chart._legend.cache_clear()
        with patch.object(CachedSurface, "draw", lambda held, surface, rect, shows, paint: paint()):
            self.window.layout.draw()
