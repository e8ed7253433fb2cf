"""Every limit on input. docs/api.md states them for users."""

from barsmith_models.errors import InvalidInputError

BAR_ELEMENTS = 12
OVERFLOW_ITEMS = 100
ELEMENT_TEXT_CHARACTERS = 500
CONTEXT_CHARACTERS = 10_000
IMAGES_PER_CALL = 512
IMAGE_BYTES = 10_000_000
IMAGE_PIXELS = 25_000_000
PIXELS_PER_CALL = 100_000_000
FILE_BYTES = 32_000_000
SOURCE_BYTES = 1_000_000
PARSE_SECONDS = 2
COMPANIONS = 500
NESTING = 200
BARS_PER_FILE = 2000
REQUEST_BYTES = 48_000_000
OTHER_BARS = 200
RESULTS = 50
IDS_PER_CALL = 10_000
NAME_CHARACTERS = 4096
TAG_CHARACTERS = 100
TAGS_PER_DESIGN = 100
STORED_TAGS = 1000
QUERY_WORDS = 16
DESIGNS_TO_MINE = 100_000
EXAMPLES_PER_TAG = 100
WIDTHS = range(200, 4001)


def require_within(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise InvalidInputError(f"too many {what}: {count:,}, and the limit is {limit:,}")
