"""The exercises, by name."""

from sandbox.lanes.grading.braking import BRAKING
from sandbox.lanes.grading.follow import FOLLOW
from sandbox.lanes.grading.guard import GUARD
from sandbox.lanes.grading.jump import JUMP

EXERCISES = {each.name: each for each in (FOLLOW, BRAKING, JUMP, GUARD)}
