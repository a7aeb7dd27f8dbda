import random
import tracemalloc

from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.protocol import Decoder, Encoder, Hello, Led, Report, Welcome

byte, word = st.integers(0, 255), st.integers(0, 0xFFFF)
messages = st.one_of(
    st.builds(Hello, byte),
    st.builds(Welcome, byte),
    st.builds(Report, word, word, st.booleans()),
    st.builds(Led, byte, byte, byte, st.booleans()),
)


def test_the_greeting_is_the_one_in_the_manual():
    assert Encoder().frame(Hello(1)).hex(" ") == "00 02 01 04 01 eb 8d 00"


@given(st.lists(st.tuples(st.binary(max_size=80), messages), max_size=8), st.integers(1, 40))
def test_every_frame_is_found_whatever_precedes_it_and_however_the_stream_is_cut(pairs, cut):
    encoder, decoder = Encoder(), Decoder()
    stream = b"".join(noise + encoder.frame(message) for noise, message in pairs)
    found = [m for start in range(0, len(stream), cut) for m in decoder.feed(stream[start : start + cut])]
    assert found == [message for _, message in pairs]
    assert decoder.lost == 0


@given(messages)
def test_no_flipped_bit_and_no_truncation_gets_through(message):
    frame = Encoder().frame(message)
    for index in range(1, len(frame) - 1):
        assert Decoder().feed(frame[:index] + b"\0") == []
        for bit in range(8):
            assert Decoder().feed(frame[:index] + bytes([frame[index] ^ 1 << bit]) + frame[index + 1 :]) == []


def test_endless_noise_takes_bounded_memory():
    chance, decoder = random.Random(7), Decoder()
    tracemalloc.start()
    for block in range(1000):
        noise = chance.randbytes(4096)
        assert decoder.feed(noise if block < 100 else noise.replace(b"\0", b"\1")) == []
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 200_000
    assert decoder.feed(Encoder().frame(Welcome())) == [Welcome()]


def test_missing_frames_are_counted_across_the_wrap_but_a_reset_is_not():
    encoder, decoder = Encoder(), Decoder()
    frames = [encoder.frame(Report(1, 2, pressed=False)) for _ in range(300)]
    decoder.feed(b"".join(frames[:254] + frames[257:]) + Encoder().frame(Welcome()))
    assert decoder.lost == 3
