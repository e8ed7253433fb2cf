import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageEnhance

from barsmith_models.bars.bar import Variant
from barsmith_models.bars.color import contrast
from barsmith_models.icons.decoding import decode
from designs import bar, screenshot, typed, uiautomator
from drawings import encode

NAMES = ["arrow_backward", "title=Product details", "share", "cart"]
SCREEN = screenshot(bar(*NAMES, background="#3f51b5"))


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return encode(SCREEN.rotate(90, expand=True), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(encode(SCREEN), id="png"),
        pytest.param(encode(SCREEN.resize((432, 960)), "WEBP"), id="small webp"),
        pytest.param(encode(SCREEN.convert("CMYK"), "JPEG"), id="cmyk"),
        pytest.param(turned(), id="exif"),
        pytest.param(encode(SCREEN.crop((0, 72, 1080, 2400))), id="no status bar"),
        pytest.param(encode(SCREEN.crop((0, 72, 1080, 264))), id="cropped"),
        pytest.param(encode(screenshot(bar(*NAMES, dark=True))), id="dark"),
        pytest.param(encode(screenshot(bar(*NAMES, variant=Variant.LARGE))), id="large"),
    ],
)
def test_a_bar_reads_the_same_however_it_was_captured(read, content):
    assert [typed(found) for found in read(content)] == [NAMES]


def test_boxes_and_colours_are_the_pictures(read):
    [found] = read(encode(SCREEN))
    back = found.elements[0].box
    assert (back.centre_x, back.centre_y) == pytest.approx((84, 168), abs=14)
    assert (found.style.background, found.style.dark) == ("#3f51b5", True)
    assert contrast(found.style.foreground, "#ffffff") < 1.1


def test_the_pages_text_is_read_only_when_asked_for(read):
    assert not read(encode(SCREEN))[0].page_text
    [found] = read(encode(SCREEN), page_text=True)
    assert found.page_text == "Running shoes, Free delivery, Customer reviews"


def test_no_bar_and_a_bar_under_a_dialog_give_nothing(read):
    dimmed = ImageEnhance.Brightness(SCREEN).enhance(0.4)
    ImageDraw.Draw(dimmed).rounded_rectangle((100, 900, 980, 1500), 24, "white")
    assert read(encode(dimmed)) == []
    assert read(encode(screenshot())) == []


@pytest.mark.parametrize("size", [(1, 1), (3, 4000), (6000, 2), (2400, 1080), (48, 48)])
def test_a_blank_of_any_shape_has_no_bar(read, size):
    assert read(encode(Image.new("RGB", size, "white"))) == []


def test_a_hierarchy_adds_its_text_labels_and_targets_to_a_screenshot(read):
    picture = screenshot(bar("arrow_backward", "title=Zoe's shoes", "share"))
    [found] = read(uiautomator(), encode(picture.resize((540, 1200))))
    back = found.elements[0]
    assert typed(found) == ["arrow_backward", "title=Zoë's shoes", "share"]
    assert (back.label, back.tappable) == ("Back", True)
    assert back.box == pytest.approx((6, 48, 78, 120))


def test_decoding_finds_an_element_that_no_single_column_favours():
    spread = np.array([[0.7, 0.3]] * 4 + [[1, 0]], np.float32)
    assert [label for label, _ in decode(spread)] == [1]
