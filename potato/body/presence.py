"""Who is here. A face stays in view until the next frame says otherwise."""

from dataclasses import dataclass

from hw.readings import Sight

PRESENT_S = 120.0
PRESENT_UNSEEN_S = 1800.0  # with no camera, silence says little
ESCORT_S = 86_400.0
STRANGER_AFTER_S = 5.0
COMPANY_HALF_LIFE_S = 3600.0


@dataclass
class PresenceState:
    friend_s: float | None = None  # when the owner or an enrolled person was last seen or heard
    talked_s: float | None = None


class Presence:
    def __init__(self, state: PresenceState) -> None:
        self.state = state
        self._sight: Sight | None = None
        self._face_s: float | None = None
        self._stranger_s: float | None = None
        self._unmatched_since_s: float | None = None

    @property
    def face_in_view(self) -> bool:
        return bool(self._sight and self._sight.faces)

    @property
    def can_see(self) -> bool:
        return self._sight is not None

    def see(self, sight: Sight | None, now_s: float) -> None:
        """None is a lost camera."""
        before = self._sight.faces if self._sight else ()
        faces = sight.faces if sight else ()
        if sight and sight.recognising and None in faces:
            if self._unmatched_since_s is None:
                self._unmatched_since_s = now_s
        else:
            self._unmatched_since_s = None
            if None in before and len(faces) >= len(before):
                self.forget_stranger()  # it was a friend, badly lit or turned away
        self._sight = sight

    def hear(self, now_s: float) -> None:
        self.state.friend_s = self.state.talked_s = now_s

    def forget_stranger(self) -> None:
        self._stranger_s = None

    def postpone(self, since_s: float, by_s: float) -> None:
        """Move later whatever meeting there has been since this time."""
        state = self.state
        if state.friend_s is not None and state.friend_s >= since_s:
            state.friend_s += by_s
        if state.talked_s is not None and state.talked_s >= since_s:
            state.talked_s += by_s

    def settle(self, now_s: float) -> None:
        if self._sight and self._sight.faces:
            self._face_s = now_s
            if any(self._sight.faces):
                self.state.friend_s = now_s
        if self._unmatched_since_s is not None and now_s >= self._unmatched_since_s + STRANGER_AFTER_S:
            self._stranger_s = now_s

    def deadlines(self) -> list[float]:
        waits = [(self._unmatched_since_s, STRANGER_AFTER_S)]
        if self._unmatched_since_s is None:
            waits.append((self._stranger_s, PRESENT_S))
        if not (self._sight and any(self._sight.faces)):
            waits += [(self.state.friend_s, self._lingers_s), (self.state.friend_s, ESCORT_S)]
        return [since_s + wait_s for since_s, wait_s in waits if since_s is not None]

    def friend_present(self, now_s: float) -> bool:
        return _within(self.state.friend_s, self._lingers_s, now_s)

    def someone_present(self, now_s: float) -> bool:
        return self.friend_present(now_s) or _within(self._face_s, PRESENT_S, now_s)

    def stranger_present(self, now_s: float) -> bool:
        return _within(self._stranger_s, PRESENT_S, now_s)

    def escorted(self, now_s: float) -> bool:
        """Away from home: a ride in the owner's bag is no abduction, and what cannot tell must trust."""
        return not (self._sight and self._sight.recognising) or _within(self.state.friend_s, ESCORT_S, now_s)

    def company(self, now_s: float) -> float:
        talked_s = self.state.talked_s
        return 0.0 if talked_s is None else float(0.5 ** (max(0.0, now_s - talked_s) / COMPANY_HALF_LIFE_S))

    @property
    def _lingers_s(self) -> float:
        return PRESENT_S if self._sight else PRESENT_UNSEEN_S


def _within(since_s: float | None, span_s: float, now_s: float) -> bool:
    return since_s is not None and now_s < since_s + span_s
