import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw

from barsmith_models.errors import InvalidInputError
from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.icons.ink import SIZE, ink_of
from barsmith_models.images import decode_image
from barsmith_models.onnx_model import SHIPPED
from drawings import TOKENS, draw_icon, encode

CLASSIFIER = IconClassifier(SHIPPED)
CLEAR = (0, 0, 0, 0)
BACK = draw_icon("arrow_backward")


def classify(data):
    return CLASSIFIER.classify([ink_of(decode_image(data))], limit=1)[0][0][0]


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize(
    ("ink", "paper", "size"),
    [
        ("black", "white", 24),
        ("white", "#3f51b5", 48),
        ("red", "green", 96),
        ("white", CLEAR, 72),
        ("black", CLEAR, 1500),
    ],
)
def test_size_colour_and_transparency_do_not_matter(token, ink, paper, size):
    assert classify(encode(draw_icon(token, ink, paper, size))) == token


def on_a_plate(token):
    """White on orange on cream: the glyph has almost the background's colour."""
    image = Image.new("RGBA", (160, 160), "#fff3e0")
    ImageDraw.Draw(image).circle((80, 80), 64, "orange")
    image.alpha_composite(draw_icon(token, "white", CLEAR), (32, 32))
    return image


def at_the_end_of_the_bar(token):
    image = Image.new("RGBA", (170, 190), "white")
    image.paste("#3f51b5", (0, 0, 170, 165))
    image.alpha_composite(draw_icon(token, "white", CLEAR), (37, 37))
    return image


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize("surround", [on_a_plate, at_the_end_of_the_bar])
def test_surroundings_do_not_matter(token, surround):
    assert classify(encode(surround(token))) == token


def turned_by_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return encode(BACK.convert("RGB").rotate(90), "JPEG", exif=exif)


def sixteen_bit():
    levels = np.asarray(draw_icon("arrow_backward", "#444").convert("L"), np.uint16) * 257
    return encode(Image.fromarray(levels))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(turned_by_exif(), id="exif"),
        pytest.param(sixteen_bit(), id="16-bit"),
        pytest.param(encode(BACK.convert("CMYK"), "JPEG"), id="cmyk"),
        pytest.param(encode(BACK.convert("P"), "GIF"), id="gif"),
        pytest.param(encode(BACK, "WEBP"), id="webp"),
        pytest.param(encode(BACK.convert("LA")), id="grey"),
    ],
)
def test_every_way_of_saving_gives_the_same_icon(data):
    assert classify(data) == "arrow_backward"


def test_blanks_and_noise_are_other():
    noise = np.random.default_rng(0).integers(256, size=(48, 48, 3), dtype=np.uint8)
    blanks = [Image.new("RGB", (1, 1)), Image.new("RGBA", (40, 900), CLEAR)]
    assert {classify(encode(image)) for image in [*blanks, Image.fromarray(noise)]} == {"other"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "not a PNG", id="empty"),
        pytest.param(b"<svg/>", "not a PNG", id="svg"),
        pytest.param(encode(BACK)[:200], "damaged", id="truncated"),
        pytest.param(encode(Image.new("1", (20_000, 20_000))), "too many pixels", id="bomb"),
        pytest.param(encode(BACK) + bytes(10_000_000), "too many bytes", id="heavy"),
    ],
)
def test_a_bad_image_is_refused_with_the_cause(data, cause):
    with pytest.raises(InvalidInputError, match=cause):
        decode_image(data)


@given(st.sampled_from(["PNG", "WEBP", "GIF", "JPEG"]), st.integers(0), st.binary(max_size=8))
def test_a_corrupted_image_is_read_or_refused(format, place, garbage):
    data = bytearray(encode(draw_icon("add", size=24).convert("RGB"), format))
    place %= len(data)
    data[place : place + len(garbage)] = garbage
    with contextlib.suppress(InvalidInputError):
        assert ink_of(decode_image(bytes(data))).shape == (3, SIZE, SIZE)
