"""Colours as `#rrggbb`, and WCAG's contrast between them."""

from collections.abc import Iterable


def hex_color(channels: Iterable[float]) -> str:
    return "#" + bytes(min(255, max(0, round(level))) for level in channels).hex()


def luminance(color: str) -> float:
    levels = (level / 255 for level in bytes.fromhex(color[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted([luminance(first), luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(color: str) -> bool:
    return contrast(color, "#ffffff") > contrast(color, "#000000")


def readable_on(background: str) -> str:
    return "#ffffff" if is_dark(background) else "#000000"
