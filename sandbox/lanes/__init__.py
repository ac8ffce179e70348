"""Running a scene and measuring it: frames, playback, previews and drift."""
