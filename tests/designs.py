"""Small made-up design files, in each format that is read."""

import io
import json

from PIL import Image, ImageDraw, ImageFont

from barsmith_models.bars.bar import Bar, Element, Style
from barsmith_models.formats.writers.registry import write_bar
from barsmith_models.formats.writers.svg import font_path

STRINGS = """<resources>
    <string name="inbox">"Zoë\\'s inbox"</string>
    <string name="find">@string/search</string>
    <string name="search">Search</string>
</resources>
"""

COMPOSE = """package example

@Composable
fun InboxScreen(onBack: () -> Unit) {
    Scaffold(topBar = {
        TopAppBar(
            title = { Text(stringResource(R.string.inbox)) },
            navigationIcon = {
                IconButton(onClick = onBack) { Icon(Icons.AutoMirrored.Filled.ArrowBack, "Back") }
            },
            actions = {
                IconButton(onClick = {}) {
                    Icon(painterResource(R.drawable.ic_search_24), contentDescription = null)
                }
            },
        )
    }) { Text("No mail yet") }
}
"""

MENU = """<?xml version="1.0" encoding="utf-8"?>
<menu xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:app="http://schemas.android.com/apk/res-auto">
    <item android:title="Help" app:showAsAction="never" />
    <item android:title="@string/find" android:icon="@drawable/ic_search"
        app:showAsAction="always" />
</menu>
"""


def bar(*names, **style):
    """From names such as `title=Inbox`."""
    return Bar(tuple(Element(*name.split("=", 1)) for name in names), style=Style(**style))


def typed(found):
    return [e.token + (e.text and f"={e.text}") for e in found.elements]


def screenshot(top=None):
    """A 1080 x 2400 screen: a status bar, the bar, and a list."""
    screen = Image.new("RGB", (1080, 2400), "white")
    pen, font = ImageDraw.Draw(screen), ImageFont.truetype(font_path(400), 48)
    pen.rectangle((0, 0, 1080, 72), "#222")
    pen.text((48, 10), "9:41", "white", font)
    if top:
        screen.paste(Image.open(io.BytesIO(write_bar(top, "png")[0].content)), (0, 72))
    for row, text in enumerate(["Running shoes", "Free delivery", "Customer reviews"]):
        pen.text((48, 700 + 160 * row), text, "#333", font)
    return screen


FORECAST = [
    "Cloudy with light rain",
    "Humidity 82%",
    "Wind 12 km/h",
    "Sunrise 6:41",
    "UV index low",
]
PLAYLIST = ["Now playing", "Songs", "Albums", "Artists", "Playlists", "Shuffle all tracks"]
SIGN_IN = ["Email", "Password", "Log in", "Forgot your password?"]


def page(lines, dark=False):
    """A 540 x 960 screen with no bar."""
    screen = Image.new("RGB", (540, 960), "#121212" if dark else "white")
    pen, font = ImageDraw.Draw(screen), ImageFont.truetype(font_path(400), 26)
    for row, text in enumerate(lines):
        pen.text((32, 200 + 80 * row), text, "#eee" if dark else "#222", font)
    return screen


def view(kind, bounds, *children, **more):
    return {"class": kind, "bounds": bounds, "children": list(children)} | more


def rico(*beside):
    toolbar = view(
        "android.support.v7.widget.Toolbar",
        [0, 84, 1440, 280],
        view("android.widget.TextView", [252, 130, 600, 230], text="Zoë's inbox"),
        None,
        view(
            "android.widget.ImageButton",
            [0, 84, 196, 280],
            clickable=True,
            **{"content-desc": ["Open navigation drawer"]},
        ),
        view(
            "com.example.Action",
            [1272, 98, 1440, 266],
            clickable=True,
            ancestors=["android.widget.ImageView"],
            **{"resource-id": "app:id/action_search", "content-desc": [None]},
        ),
    )
    page = view("android.widget.TextView", [0, 900, 1440, 1000], text="No mail yet")
    content = view("android.widget.LinearLayout", [0, 0, 1440, 2560], toolbar, page)
    root = view("android.support.v4.widget.DrawerLayout", [0, 0, 1440, 2560], content, *beside)
    return json.dumps(
        {"activity_name": "app/app.InboxActivity", "activity": {"root": root}}, ensure_ascii=False
    )


def uiautomator(window="[0,0][1080,2400]"):
    """As Compose dumps: no class says that it is a bar."""
    return f"""<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node package="com.android.systemui" bounds="[0,0][1080,72]">
    <node text="9:41" bounds="[40,0][140,72]" />
  </node>
  <node package="app" class="android.view.View" bounds="{window}">
    <node class="android.view.View" clickable="true" bounds="[12,96][156,240]">
      <node class="android.view.View" content-desc="Back" bounds="[48,132][120,204]" />
    </node>
    <node class="android.widget.TextView" text="Zoë's shoes" bounds="[168,126][560,210]" />
    <node class="android.widget.ImageView" clickable="true" resource-id="app:id/share"
        bounds="[960,132][1032,204]" />
  </node>
</hierarchy>"""


def layer(kind, x, y, width, height, *children, fill=None, **more):
    box = {"x": 1000 + x, "y": -500 + y, "width": width, "height": height}
    node = {"type": kind, "name": f"{kind.title()} 1", "absoluteBoundingBox": box}
    if fill is not None:
        node["fills"] = [{"type": "SOLID", "color": dict.fromkeys("rgb", fill) | {"a": 1}}]
    return node | ({"children": list(children)} if children else {}) | more


def text_layer(characters, x, y, size=20):
    width = len(characters) * size / 2
    return layer(
        "TEXT", x, y, width, size + 4, fill=0, characters=characters, style={"fontSize": size}
    )


def figma_frame(*on_top):
    cross = "M2 0L7 5L12 0L14 2L9 7L14 12L12 14L7 9L2 14L0 12L5 7L0 2Z"
    return layer(
        "FRAME",
        0,
        0,
        390,
        844,
        text_layer("9:41", 32, 14, 15),
        layer("RECTANGLE", 340, 18, 24, 12, fill=0),
        layer("VECTOR", 20, 68, 14, 14, fill=0, fillGeometry=[{"path": cross}], name="old menu"),
        text_layer("Zoë's trip", 64, 63),
        layer(
            "INSTANCE", 300, 63, 24, 24, layer("VECTOR", 302, 65, 20, 20, fill=0.8), componentId="1"
        ),
        *(layer("ELLIPSE", 362, y, 4, 4, fill=0) for y in (67, 73, 79)),
        text_layer("Lisbon in May", 16, 200, 16),
        *on_top,
        fill=1,
        name="Trip",
    )


def figma(*frames):
    page = {"type": "CANVAS", "children": list(frames or [figma_frame()])}
    export = {
        "document": {"type": "DOCUMENT", "children": [page]},
        "components": {"1": {"name": "Size=24", "componentSetId": "2"}},
        "componentSets": {"2": {"name": "Icons / Heart"}},
    }
    return json.dumps(export, ensure_ascii=False)
