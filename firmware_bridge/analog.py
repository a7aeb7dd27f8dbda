"""What the bridge's two dividers mean in lux and volts."""

from firmware_bridge.protocol import ADC_MAX

# A GL5528 photoresistor from 5 V to A0, over 10 kΩ to ground. Parts differ by a factor of two.
FIXED_OHMS = 10_000.0
OHMS_AT_10_LUX = 15_000.0
GAMMA = 0.7

# 20 kΩ over 10 kΩ, read against 5 V.
FULL_SCALE_V = 15.0


def lux_from_count(count: int) -> float:
    count = min(count, ADC_MAX - 1)
    siemens = count / (FIXED_OHMS * (ADC_MAX - count))
    return float(10 * (siemens * OHMS_AT_10_LUX) ** (1 / GAMMA))


def count_from_lux(lux: float) -> int:
    ratio = FIXED_OHMS * (lux / 10) ** GAMMA / OHMS_AT_10_LUX
    return round(float(ADC_MAX * ratio / (1 + ratio)))


def volts_from_count(count: int, full_scale_v: float) -> float:
    return count / ADC_MAX * full_scale_v


def count_from_volts(volts: float, full_scale_v: float) -> int:
    return min(ADC_MAX, round(volts / full_scale_v * ADC_MAX))
