"""A body with nothing around it, and readings to give it."""

import math

from hw.readings import Fix, Light, Sight
from potato.body.body import Body, BodyState
from potato.body.motion.jolt import Jolt, Kind
from potato.body.place import EARTH_RADIUS_M, Spot
from potato.core.config.body import BodyConfig

HOME = Spot(59.91, 10.75)


def fix(t, metres, speed=0.0):
    return Fix(t, HOME.lat + math.degrees(metres / EARTH_RADIUS_M), HOME.lon, speed)


class Life:
    """It begins alone at home in daylight, with a camera that knows its owner."""

    def __init__(self, weights=None, *, camera=True, **settings):
        self.t = 0.0
        self.weights = weights or {}
        self.body = Body(BodyState(), BodyConfig(**settings), lambda: self.weights)
        self.body.senses.place.state.home = HOME
        self.lux(300)
        if camera:
            self.faces()

    def sense(self, device, reading):
        with self.body.at(self.t) as senses:
            senses.sense(device, reading, self.t)
        return self

    def lose(self, device, sense):
        with self.body.at(self.t) as senses:
            senses.lose(device, sense, self.t)
        return self

    def jolt(self, kind, **how):
        with self.body.at(self.t) as senses:
            senses.jolt(Jolt(kind, self.t, **how), self.t)
        return self

    def hear(self):
        with self.body.at(self.t) as senses:
            senses.presence.hear(self.t)
        return self

    def quiet_hours(self, quiet):
        with self.body.at(self.t) as senses:
            senses.quiet_hours = quiet
        return self

    def wait(self, seconds):
        self.t += seconds
        self.body.live_until(self.t)
        return self

    def lux(self, lux):
        return self.sense("light", Light(self.t, lux))

    def faces(self, *faces, recognising=True):
        return self.sense("camera", Sight(self.t, 0.5, faces, recognising))

    def drop(self, seconds):
        return self.jolt(Kind.DROP, free_fall_s=seconds)

    def go(self, metres, speed=0.0):
        return self.sense("gps", fix(self.t, metres, speed)).wait(1).sense("gps", fix(self.t, metres, speed))

    def twice(self, device, kind, *values, **more):
        """As a part reports a real change: again a second later."""
        self.sense(device, kind(self.t, *values, **more)).wait(1)
        return self.sense(device, kind(self.t, *values, **more))

    @property
    def feels(self):
        return self.body.feelings()

    @property
    def causes(self):
        return {cause.kind: cause.words for cause in self.feels.causes}
