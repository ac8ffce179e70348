"""Begins a new take after a change of tuning, or after the user has taken a walker over.

The player stayed where he was, but his take would no longer bring him there. So his next push from rest begins
a take of its own, which starts at that place. Until then, the old take is kept.
"""

from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.motion.runs import State


def begin_take_if_due(scene: OpenScene, player: str, lane: int, notices: Notices) -> None:
    playback = scene.playback
    had_a_take = any(cue.steer == player for cue in scene.source.scene.cue) or player in playback.takes
    detour = playback.detour
    was_taken_over = detour and detour.teleport == player

    if detour and was_taken_over and playback.playhead.time < (detour.at or 0):
        playback.detour = None  # the user has gone back to before it
        playback.set_played(playback.played)
        return
    if (playback.replayer.retuned or was_taken_over) and _can_start_time_again(scene, player, lane):
        shown = playback.lanes[lane]
        walker = shown.world.walkers[player]
        scene.begin_take(player, walker.position_at(shown.time), walker.facing_at(shown.time))
    elif detour and was_taken_over and detour.to:
        scene.begin_take(player, detour.to, detour.heading, keeps_time=True)
    else:
        return
    if had_a_take:
        notices.tell("A new take begins here. Undo brings the old one back.")


def _can_start_time_again(scene: OpenScene, player: str, lane: int) -> bool:
    playback = scene.playback
    if playback.replayer.outdated or playback.take_recorder.held or playback.playhead.loop:
        return False
    walker = playback.lanes[lane].world.walkers[player]
    return walker.track.last.state is State.RESTING and not _has_other_timed_cues(scene, player)


def _has_other_timed_cues(scene: OpenScene, player: str) -> bool:
    """Whether anything else happens at a set time. A new take starts the time again, and would meet it twice."""
    playback = scene.playback
    if playback.takes.keys() - {player}:
        return True
    if any(cue.kind not in ("fps", "teleport") for cue in playback.played):
        return True
    written = scene.source.scene.cue
    if any(spec.scene.cue != written for spec in scene.specs):
        return True
    return any(cue.at is not None and cue.steer != player for cue in written)
