"""What lets a scene that an earlier release saved open unchanged."""

SHOWN_NAMES = {
    "carry_out": "run_exact",
    "look_ahead": "face_target",
    "split_frame_at_rest": "catch_up_at_rest",
    "split_frames_at_rest": "arrive_on_time",
    "spring_behind_frames": "spring",
    "wait_and_turn": "walk_route",
}
"""Version 1 lets `show` name the app's own coroutines. This gives today's name for those that have gone."""
