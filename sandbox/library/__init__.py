"""The walker, the players and the follower for a game's own loop. The stage is what they are tested against.

Each module but `checked` needs only the standard library, because `sandbox code --for python` copies it out.
A comment that starts with `#:` tells the export when it may cut a line: see `sandbox.extras.code.cutting`.
The manual promises short exports of a follower and of a jumper, so some lines in those modules hold several values.
"""
