"""Adding and removing lanes while the scene runs."""

from sandbox.app.session import Session
from sandbox.scene import edits
from sandbox.scene.rates import Rate

_CONTRASTING_RATES = (10, 144, 5, 30, 60, 240, 15, "jitter", "hitch")


def add_lane(session: Session) -> None:
    """At a rate that no other lane has. It is selected, so the next change is its own."""
    playback, count = session.playback, len(session.playback.specs)
    taken = {playback.rate_of(index).value for index in range(count)}
    rate = Rate(next((each for each in _CONTRASTING_RATES if each not in taken), 60))
    session.edit_lanes(edits.add_lane(session.data, rate, session.lane or 0), count + 1)
    session.select_lane(count)
    session.tell(
        f"Lane {count + 1} runs at {rate.label}. Rates and sliders now change it alone; Esc selects all."
    )


def remove_lane(session: Session, index: int) -> None:
    if index >= len(session.playback.specs) or len(session.playback.specs) == 1:
        return
    session.select_lane(None)
    session.edit_lanes(edits.remove_lane(session.data, index), index + 1)
    session.outlook.forget_ghost()
