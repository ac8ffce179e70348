"""A user who tunes at random, and checks as he goes that none of his work is lost.

Clicks on random pixels seldom get as far as a second preset or a dialog's controls, so he aims at those by name.
"""

import random
from pathlib import Path

import pygame

from sandbox.scene import presets
from sandbox.scene.load import load_scene
from tests.driver import Driver, event

STEERING = [
    pygame.KSCAN_A,
    pygame.KSCAN_D,
    pygame.KSCAN_S,
    pygame.KSCAN_W,
    pygame.KSCAN_SPACE,
    pygame.KSCAN_X,
]
HARMLESS_KEYS = [*"rrsaofinnp0145", "space", "space", "tab", "escape"]
NAMES = ["floaty", "a, b", "軽い", "unnamed", " "]
NUMBERS = ["0", "-1", "0.001", "0,5", "2", "7", "40", "none", "x"]
NOT_FOR_HIM = ("record now", "Copy the command", "Export", "fit", "outside")
"""These would start a process or a long search, use the clipboard, or only close what he has opened."""
MOST_FRAMES = 3000
"""A window that still has work after this many frames in which no time passes has hung."""


class RandomTuner:
    def __init__(self, path, seed):
        self.path = Path(path)
        self.chance = random.Random(seed)
        self.driver = Driver(path)
        self.session = self.driver.session
        self.session.recorder.start = lambda *_: None
        self.ui = self.driver.window.ui
        self.first_data = self.driver.data
        self.touched = set()
        """The name of each control that he has aimed at."""
        self.events = 0

    def tune_for(self, rounds):
        """Do each thing `rounds` times, and the common things more often, in a random order."""
        edits = [self.slide] * 4 + [self.use_panel] * 3 + [self.use_presets, self.flip] * 2
        edits += [self.keep, self.add_move, self.put_level_right, self.switch, self.undo, self.undo_and_redo]
        looks = [self.steer] * 5 + [self.press_key] * 2
        looks += [self.turn_wheel, self.scrub, self.inspect, self.record, self.save, self.edit_file]
        actions = (edits + looks) * rounds
        self.chance.shuffle(actions)
        for action in actions:
            before = self.work()
            action()
            self.close_popups()
            if action in looks:
                assert self.work() == before, action.__name__
            self.driver.window.frame(self.chance.choice([0, 0.016, 0.1, 0.25]))
        self.save()
        self.undo_everything()

    def work(self):
        data = self.driver.data
        return presets.tunings_of(data), data.get("preset"), data.get("level")

    def post(self, kind, **fields):
        """Send an event. He doesn't wait for the window, so it often arrives during a replay."""
        self.events += 1
        pygame.event.post(event(kind, **fields))
        self.driver.window.frame(self.chance.choice([0, 0.016, 0.05]))

    def wait(self):
        for _ in range(MOST_FRAMES):
            self.driver.window.frame(0)
            if not self.driver.busy:
                return
        raise AssertionError("the window is still busy")

    def key(self, name, mod=0):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, key=pygame.key.key_code(name), mod=mod)

    def in_reach(self):
        regions = [each for each in self.ui.regions if each.rect]
        popups = [index for index, each in enumerate(regions) if each.name == "outside"]
        return [each for each in regions[max(popups, default=0) :] if not each.name.startswith(NOT_FOR_HIM)]

    def in_panel(self):
        left = self.ui.surface.get_width() - 350
        return [each for each in self.in_reach() if each.rect.left >= left and each.rect.top > 40]

    def pixel_in(self, region):
        self.touched.add(region.name)
        rect = region.rect
        return self.chance.randrange(rect.left, rect.right), self.chance.randrange(rect.top, rect.bottom)

    def use(self, regions):
        """Click one of those controls, or drag it."""
        if not regions:
            return
        region = self.chance.choice(regions)
        x, y = self.pixel_in(region)
        self.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        if region.drag and not region.click:
            for _ in range(2):
                x += self.chance.randint(-60, 60)
                self.post(pygame.MOUSEMOTION, pos=(x, y), rel=(0, 0), buttons=(1, 0, 0))
                if self.chance.random() < 0.3:
                    self.steer()
        self.post(pygame.MOUSEBUTTONUP, pos=(x, y), button=1)

    def click(self, *names):
        for name in names:
            self.use([each for each in self.in_reach() if each.name == name])

    def type(self, words):
        self.post(pygame.TEXTINPUT, text=self.chance.choice(words))
        self.key("return")

    def answer(self, words):
        """Choose or type something in whatever has opened."""
        for _ in range(3):
            if self.driver.shows("typing"):
                self.type(words)
            elif self.ui.popup:
                self.use([each for each in self.in_reach() if each.click])

    def close_popups(self):
        for _ in range(4):
            if self.ui.popup:
                self.key("escape")
        assert not self.ui.popup

    def show_sliders(self):
        if self.session.editor.active:
            self.key("e")
        if not self.driver.shows("Presets"):
            self.key("p")

    def scroll_to(self, name):
        self.show_sliders()
        for notches in (30, -4, -4, -4, -4):
            if not any(each.name == name for each in self.in_reach()):
                self.post(pygame.MOUSEMOTION, pos=(1270, 300), rel=(0, 0), buttons=(0, 0, 0))
                self.post(pygame.MOUSEWHEEL, y=notches)

    def slide(self):
        self.show_sliders()
        sliders = [each for each in self.in_panel() if each.step]
        of_a_behaviour = [each for each in sliders if each.name.startswith("params.")]
        self.use(self.chance.choice([sliders, of_a_behaviour or sliders]))
        self.answer(NUMBERS)

    def use_panel(self):
        self.use([each for each in self.in_panel() if each.click])
        self.answer(NUMBERS)

    def add_move(self):
        if not self.driver.shows("walker behaviour"):
            self.scroll_to("more walker")
            self.click("more walker")
        self.scroll_to("walker behaviour")
        self.click("walker behaviour")
        self.answer(NUMBERS)

    def keep(self):
        self.show_sliders()
        self.click("Presets", "menu Keep this tuning as…")
        self.answer(NAMES)

    def use_presets(self):
        self.show_sliders()
        self.click("Presets")
        self.answer(NAMES)

    def flip(self):
        player = self.session.controls.player
        self.key("b")
        assert self.session.controls.player == player

    def switch(self):
        self.key(self.chance.choice("ccccul"))
        self.answer(NUMBERS)

    def put_level_right(self):
        self.scroll_to("level")
        if not self.driver.shows("level"):
            return
        self.click("level")
        for _ in range(3):
            self.use([each for each in self.in_panel() if each.click])
            self.answer(NUMBERS)
        self.click("stage 1", "level done")

    def steer(self):
        kind = self.chance.choice([pygame.KEYDOWN, pygame.KEYUP])
        self.post(kind, key=pygame.K_F13, scancode=self.chance.choice(STEERING))
        if self.chance.random() < 0.3:
            self.post(pygame.WINDOWFOCUSLOST)  # this lets go of every key
            for _ in range(4):
                self.driver.window.frame(0.2)

    def press_key(self):
        self.key(self.chance.choice(HARMLESS_KEYS))

    def turn_wheel(self):
        pixel = self.pixel_in(self.chance.choice(self.in_reach()))
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.post(pygame.MOUSEWHEEL, y=self.chance.randint(-5, 5))

    def scrub(self):
        self.click("timeline")

    def inspect(self):
        if self.session.viewport.panel != "coroutines":
            self.click("Coroutines")
        self.key("n")
        self.turn_wheel()
        self.key("space")

    def record(self):
        self.click("Record", "record scrub", "record speed")
        self.use([each for each in self.in_reach() if each.name.startswith("menu ")])
        for _ in range(2):
            if self.driver.shows("record now") and not self.driver.shows("menu"):
                self.use([each for each in self.in_reach() if each.click])
            if self.driver.shows("typing"):
                self.type(NUMBERS)
            elif self.driver.shows("menu"):
                self.use([each for each in self.in_reach() if each.click])
        self.click("record scrub")

    def undo(self):
        for _ in range(self.chance.randint(1, 3)):
            self.key(self.chance.choice("zzy"), pygame.KMOD_LCTRL)

    def come_to_rest(self):
        self.post(pygame.WINDOWFOCUSLOST)
        self.wait()
        self.session.scene.keep_takes()

    def undo_and_redo(self):
        self.come_to_rest()
        before = self.driver.data
        if self.session.scene.can_undo:
            self.key("z", pygame.KMOD_LCTRL)
            self.key("y", pygame.KMOD_LCTRL)
        assert self.driver.data == before

    def save(self):
        self.come_to_rest()
        self.key("s", pygame.KMOD_LCTRL)
        self.wait()
        assert load_scene(self.path).data == self.driver.data

    def edit_file(self):
        """Change the file's title in a text editor, under any unsaved edits."""
        self.wait()
        title = f"Draft {self.events}"
        lines = self.path.read_text(encoding="utf-8").splitlines(keepends=True)
        kept = [line for line in lines if not line.startswith("title = ")]
        self.path.write_text(f'title = "{title}"\n' + "".join(kept), encoding="utf-8")
        self.driver.window.frame(0.4)
        self.driver.window.frame(0.4)
        self.wait()
        self.click("Keep my edits")
        self.wait()
        if self.driver.data.get("title") != title:  # he has undone an earlier title, and his edit wins
            assert any(title in each.read_text(encoding="utf-8") for each in Path().glob("*-replaced*"))

    def undo_everything(self):
        last_data = self.driver.data
        document = self.session.scene.document
        steps = 0
        while document.can_undo:
            document.undo()
            steps += 1
        assert self.driver.data == self.first_data
        for _ in range(steps):
            document.redo()
        assert self.driver.data == last_data
