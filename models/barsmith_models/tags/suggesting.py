"""The tags that a design is missing, and what each rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from barsmith_models.bars.description import Description
from barsmith_models.tags.classifier import THRESHOLD, Classifier, probability
from barsmith_models.tags.colors import COLORS, color_odds
from barsmith_models.tags.features import (
    PIXEL_SCALE,
    PIXELS,
    TAGS,
    WIDTHS,
    WORDS,
    Features,
    Observed,
    Sparse,
    worded,
)
from barsmith_models.tags.picture import Picture
from barsmith_models.tags.spelling import fold
from barsmith_models.tags.vocabulary import TagVocabulary
from barsmith_models.text_encoder import Vector

_SURE = 3  # log-odds of 95%
_REASONS = 3
_MAP_WIDTH = 72
_DESCRIBING = 0.3  # a likely tag helps to describe a page, even where it would not be added
_PAGE_LINES = 12


@dataclass(frozen=True)
class Tagger:
    classifiers: Mapping[str, Classifier]
    vocabulary: TagVocabulary
    features: Features

    def missing(
        self, design: Observed, picture: Picture | None = None, is_mobile: bool = False
    ) -> dict[str, float]:
        """Each tag that it may lack, with its probability, the likeliest first."""
        views = self.features.views(self.named(design))
        odds = {
            name: found
            for name, classifier in self.classifiers.items()
            if (found := classifier.log_odds(views)) is not None
        }
        odds |= self._by_rule(picture, is_mobile)

        has = {fold(self.vocabulary.name_of(tag)) for tag in design.tags}
        missing: dict[str, float] = {}
        for tag in sorted(odds, key=lambda name: -odds[name]):
            # The user may have made it another tag's spelling.
            if fold(name := self.vocabulary.name_of(tag)) not in has:
                missing.setdefault(name, probability(odds[tag]))
        return missing

    def likely(
        self, design: Observed, picture: Picture | None, is_mobile: bool
    ) -> dict[str, float]:
        missing = self.missing(design, picture, is_mobile)
        return {name: chance for name, chance in missing.items() if chance >= THRESHOLD}

    def named(self, design: Observed) -> Observed:
        """With each tag once, by its usual name."""
        return replace(design, tags=list(dict.fromkeys(map(self.vocabulary.name_of, design.tags))))

    def description(self, design: Observed, missing: Mapping[str, float]) -> Description:
        """Worded as the real bars' pages are."""
        own = self.named(design).tags
        names = [*own, *(name for name, chance in missing.items() if chance >= _DESCRIBING)]

        def first(*categories: str) -> str:
            return next((n for n in names if self.vocabulary.category_of(n) in categories), "")

        topic, app = first("screen") or first("layout"), first("app")
        others = [name for name in own if not self.vocabulary.category_of(name)]
        subject = ", ".join(filter(None, [topic, *others, app and f"in a {app} app"]))
        return Description(subject, ", ".join(worded(design.lines)[:_PAGE_LINES]))

    def reasons(self, name: str, design: Observed, picture: Picture | None) -> list[str]:
        """The design's tags that raise this one most, as they were typed."""
        classifier = self.classifiers.get(name)
        if not classifier or not design.tags or name in self._by_rule(picture, is_mobile=False):
            return []
        named = self.named(design)
        views = self.features.views(named)
        unaided = classifier.log_odds({view: views[view] for view in views if view != TAGS})
        if unaided is not None and (classifier.log_odds(views) or 0) <= unaided:
            return []  # together they speak against it, even if one does so least
        typed = {self.vocabulary.name_of(tag): tag for tag in design.tags}
        gains = dict(
            zip(typed.values(), self._gains(classifier, views, TAGS, named.tags), strict=False)
        )
        ranked = sorted(gains, key=lambda tag: -gains[tag])
        return [tag for tag in ranked[:_REASONS] if gains[tag] > 0]

    def saliency(self, name: str, design: Observed, picture: Picture) -> Image.Image | None:
        """How much each place adds to the tag's log-odds, over the whole picture."""
        scale = _MAP_WIDTH / picture.size[0]
        size = (_MAP_WIDTH, max(1, round(picture.screenful * scale)))
        if self._learned_by_sight(name):
            heat = self._heat(self.classifiers[name], design, picture, size)
        elif name in COLORS:
            heat = _stretched(picture.colors == name, size)
        else:
            return None
        shades = Image.fromarray((255 * heat.clip(0) / max(heat.max(), 1e-9)).astype(np.uint8))
        whole = (0, 0, _MAP_WIDTH, min(max(1, round(picture.size[1] * scale)), 50 * _MAP_WIDTH))
        return shades.filter(ImageFilter.GaussianBlur(1)).crop(whole)

    def _by_rule(self, picture: Picture | None, is_mobile: bool) -> dict[str, float]:
        odds = color_odds(picture.colors) if picture else {}
        if is_mobile or (picture and picture.is_phone):
            odds |= {"mobile": _SURE, "website": -_SURE}
        return {name: found for name, found in odds.items() if not self._learned_by_sight(name)}

    def _learned_by_sight(self, name: str) -> bool:
        return name in self.classifiers and self.classifiers[name].uses(PIXELS)

    def _heat(
        self, classifier: Classifier, design: Observed, picture: Picture, size: tuple[int, int]
    ) -> Vector:
        heat = np.zeros(size[::-1], np.float32)
        views, lines = self.features.views(self.named(design)), worded(design.lines)
        mix = classifier.mix(views)
        if picture.patches is not None and mix is not None:
            # The appearance is the patches' mean, so its score splits exactly among them.
            scores = picture.patches @ classifier.weights[: WIDTHS[PIXELS]] / PIXEL_SCALE
            heat += _stretched(mix[PIXELS] * (scores - np.median(scores)), size) / heat.size
        gains = dict(zip(lines, self._gains(classifier, views, WORDS, lines), strict=False))
        for text, box in picture.lines:
            left, top, right, bottom = (int(edge * size[0] / picture.size[0]) for edge in box)
            place = heat[top : bottom + 1, left : right + 1]
            place += gains.get(text, 0) / max(1, place.size)
        return heat

    def _gains(
        self, classifier: Classifier, views: Mapping[int, Sparse], view: int, phrases: Sequence[str]
    ) -> Sequence[float]:
        """What the log-odds lose without each of the view's phrases."""
        if view not in views or (mix := classifier.mix(views)) is None:
            return ()
        rests = ([*phrases[:i], *phrases[i + 1 :]] for i in range(len(phrases)))
        without = [classifier.score(self.features.of_phrases(view, r)) if r else 0 for r in rests]
        whole = classifier.score(views[view])
        return [mix[view] * (whole - score) for score in without]


def _stretched(grid: NDArray[Any], size: tuple[int, int]) -> Vector:
    return np.array(
        Image.fromarray(grid.astype(np.float32)).resize(size, Image.Resampling.BILINEAR)
    )
