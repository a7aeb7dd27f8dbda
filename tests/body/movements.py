"""Synthetic motion, and ways to distort recorded motion."""

import numpy as np

from hw.readings import Motion

G = 9.80665
UP, SIDE = (0, 0, 1), (1, 0, 0)


def samples(t, accel_g):
    return [Motion(at, tuple(accel)) for at, accel in zip(t.tolist(), (accel_g * G).tolist(), strict=True)]


def spans(*parts, rate_hz=100, start=0.0):
    """Each part is (seconds, acceleration in g), or (seconds, a function of the time within it)."""
    rows = [
        accel(i / rate_hz) if callable(accel) else accel
        for seconds, accel in parts
        for i in range(max(1, round(seconds * rate_hz)))
    ]
    return samples(start + np.arange(len(rows)) / rate_hz, np.array(rows, float))


def drop(seconds, **options):
    return spans((1, UP), (seconds, (0, 0, 0.02)), (0.04, (0, 1, 6)), (2, UP), **options)


def topple(**options):
    return spans((2, UP), (0.3, lambda t: (t, 0, 1 - 2 * t)), (0.04, (4, 0, 0)), (2, SIDE), **options)


def shake(seconds=4, amplitude_g=3, hz=4, axis=SIDE, **options):
    def swing(t):
        return np.add(UP, np.multiply(axis, amplitude_g * np.sin(2 * np.pi * hz * t)))

    return spans((1, UP), (seconds, swing), (1, UP), **options)


def lift(**options):
    """Thirty centimetres in a second."""
    return spans((1, UP), (1, lambda t: (0, 0, 1 + 0.19 * np.sin(2 * np.pi * t))), (1, UP), **options)


def distorted(recording, *, rate_hz=None, gain=1.0, tempo=1.0, noise_g=0.0, offset_g=0.0, clip_g=16, seed=0):
    """As another chip, mounted another way, on another person might have recorded it."""
    random = np.random.default_rng(seed)
    t = np.array([sample.t for sample in recording]) / tempo
    accel = np.array([sample.accel_m_s2 for sample in recording]) / G
    if rate_hz:
        fresh = np.arange(t[0] + random.uniform(0, 1 / rate_hz), t[-1], 1 / rate_hz)
        t, accel = fresh, np.stack([np.interp(fresh, t, axis) for axis in accel.T], axis=1)
    force = np.linalg.norm(accel, axis=1, keepdims=True)
    accel *= np.where(force > 1, (1 + (force - 1) * gain) / np.maximum(force, 1), 1)
    rotation, _ = np.linalg.qr(random.normal(size=(3, 3)))
    accel = accel @ rotation + random.normal(0, noise_g, accel.shape) + random.uniform(-offset_g, offset_g, 3)
    return samples(t, accel.clip(-clip_g, clip_g))
