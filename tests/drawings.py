"""Icons drawn for the tests, in shapes that no training set holds exactly."""

import io

from PIL import Image, ImageDraw

_STROKES = {
    "menu": [[(20, y), (76, y)] for y in (30, 48, 66)],
    "arrow_backward": [[(78, 48), (20, 48)], [(46, 22), (20, 48), (46, 74)]],
    "close": [[(24, 24), (72, 72)], [(72, 24), (24, 72)]],
    "add": [[(48, 20), (48, 76)], [(20, 48), (76, 48)]],
    "check": [[(18, 50), (38, 70), (78, 28)]],
    "search": [[(56, 56), (78, 78)]],
    "more": [],
}
TOKENS = list(_STROKES)


def draw_icon(token, ink="black", paper="white", size=96):
    image = Image.new("RGBA", (96, 96), paper)
    draw = ImageDraw.Draw(image)
    for stroke in _STROKES[token]:
        draw.line(stroke, ink, width=7, joint="curve")
    if token == "search":
        draw.ellipse((18, 18, 62, 62), outline=ink, width=7)
    if token == "more":
        for y in (26, 48, 70):
            draw.circle((48, y), 7, ink)
    return image.resize((size, size), Image.Resampling.LANCZOS)


def encode(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()
