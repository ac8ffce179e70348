"""The example games and the manual's programs move alike at three frame rates."""

import math
import runpy
from collections import Counter

import pygame
import pytest
from pytest import approx

from docs.examples import blocks
from sandbox.bundled import ASSETS

RATE_KEYS = {30: pygame.K_2, 60: pygame.K_3, 144: pygame.K_4}
GAMES = ["walker_and_pet.py", "guard.py"]


def played(name, fps, seconds, monkeypatch, clicks=None):
    """Choose the rate with its key, and play. Return the game's names, and its circles in each half second."""
    frames = Counter()
    circles = []
    seen = []
    draw_circle = pygame.draw.aacircle

    class Clock:
        def tick(self, rate):
            frames[rate] += 1
            circles.clear()
            is_first_frame = frames.total() == 1  # the key has not been read yet
            if is_first_frame:
                return 0
            return 1000 / rate

    def events():
        half_seconds, frames_over = divmod(frames.total() - 1, fps // 2)
        if frames_over:
            return []
        seen.append(dict(circles))
        if half_seconds == 0:
            return [pygame.Event(pygame.KEYDOWN, key=RATE_KEYS[fps])]
        if half_seconds == 2 * seconds:
            return [pygame.Event(pygame.QUIT)]
        if clicks and half_seconds / 2 in clicks:
            return [pygame.Event(pygame.MOUSEBUTTONDOWN, pos=clicks[half_seconds / 2], button=1)]
        return []

    def circle(screen, colour, centre, *more):
        circles.append((colour, complex(*centre)))
        draw_circle(screen, colour, centre, *more)

    with monkeypatch.context() as patch:
        patch.setattr(pygame.time, "Clock", Clock)
        patch.setattr(pygame.event, "get", events)
        patch.setattr(pygame.draw, "aacircle", circle)
        pygame.display.quit()
        names = runpy.run_path(str(ASSETS / "examples" / name))
    assert frames[fps] >= seconds * fps
    return names, seen


def path_of(colour, seen):
    return [circles.get(colour) for circles in seen]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_under_100_lines(name):
    assert len((ASSETS / "examples" / name).read_text(encoding="utf-8").splitlines()) < 100


def test_the_walker_and_his_pet(monkeypatch):
    slow, usual, fast = [played("walker_and_pet.py", fps, 15, monkeypatch)[1] for fps in RATE_KEYS]
    assert path_of("skyblue", usual)[5] == 540 + 100j
    assert 5 < abs(path_of("orange", usual)[5] - (540 + 100j)) < 50
    for other in (slow, fast):
        assert path_of("skyblue", other) == approx(path_of("skyblue", usual), abs=1e-6)
        assert path_of("orange", other) == approx(path_of("orange", usual), abs=0.1)


def test_the_guard_strolls_runs_to_the_latest_noise_and_goes_back(monkeypatch):
    clicks = {2: (600, 300), 2.5: (400, 320)}
    runs = [played("guard.py", fps, 9, monkeypatch, clicks) for fps in RATE_KEYS]
    slow, usual, fast = [path_of("skyblue", seen) for _, seen in runs]
    assert abs(usual[3] - usual[2]) == approx(70 / 2)
    assert abs(usual[6] - usual[5]) > 100
    assert 400 + 320j in usual
    assert slow == approx(usual, abs=1e-6)
    assert fast == approx(usual, abs=1e-6)

    names, seen = runs[0]
    assert path_of("orange", seen)[4:7] == [None, 600 + 300j, 400 + 320j]
    assert names["shown"] == {"doing": "patrolling", "noise": None}


def test_the_manuals_stepped_walker_and_follower():
    program = blocks("library.md", "python")[0]
    assert program.count("1 / 60") == 2
    seen = {}
    for fps in RATE_KEYS:
        looks = "    seen.append((*hero.position, *dragon.position))\n"
        names = {"seen": []}
        exec(program.replace("1 / 60", f"1 / {fps}") + looks, names)
        assert names["hero"].position == (5, 5)
        assert 0.5 < math.dist(names["dragon"].position, (5, 5)) < 2
        seen[fps] = names["seen"][fps // 2 - 1 :: fps // 2]
    for fps in (30, 144):
        for look, usual in zip(seen[fps], seen[60], strict=True):
            assert look[:2] == approx(usual[:2], abs=1e-9)
            assert look[2:] == approx(usual[2:], abs=2e-3)
