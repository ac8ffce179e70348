"""How a game reads where one of them is."""

from sandbox.motion.geometry import Point


class Located:
    @property
    def position(self) -> Point:
        raise NotImplementedError

    @property
    def x(self) -> float:
        return self.position[0]

    @property
    def y(self) -> float:
        return self.position[1]
