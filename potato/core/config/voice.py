"""The [voice] and [hearing] tables."""

from pydantic import Field

from potato.core.config.section import Section


class VoiceConfig(Section):
    speaker: str = Field(
        default="",
        description="Part of the speaker's name, from `potato audio list`. Empty is the default one.",
    )
    volume: int = Field(default=70, ge=0, le=100, description="The volume until somebody changes it.")
    pace: float = Field(
        default=1.0, ge=0.5, le=2.0, description="Speed of speech when calm. 2 is twice as fast."
    )
    lead_in_s: float = Field(
        default=1.0,
        ge=0,
        le=5,
        description="Silence played first to wake a speaker that sleeps. 0 if it never does.",
    )
    keep_wavs: int = Field(
        default=50, ge=1, le=10_000, description="WAV files kept where speech goes to files."
    )


class HearingConfig(Section):
    enabled: bool = Field(default=True, description="Whether to use a microphone at all.")
    microphone: str = Field(
        default="",
        description="Part of the microphone's name, from `potato audio list`. Empty is the default one.",
    )
    spellings: tuple[str, ...] = Field(
        default=(), description="Other ways that the robot's name comes out in `potato sense FILE.wav`."
    )
    pause_s: float = Field(
        default=0.6, ge=0.3, le=3, description="The silence that ends a turn. Raise it for a slow talker."
    )
    follow_up_s: float = Field(
        default=20,
        ge=0,
        le=300,
        description="How long after its own reply it answers without hearing its name.",
    )
    tone: bool = Field(default=False, description="Play a soft tone when it starts listening and thinking.")
