"""Fits tags on a library whose designs have both pictures and tags, all views together."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold

from barsmith_models.tags import classifier, vocabulary
from barsmith_models.tags.features import Features, Observed
from barsmith_models.tags.fitting import Flags, Table, fit
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.tags.teaching import table_without
from barsmith_models.text_encoder import TextEncoder

_FEWEST = 10  # designs with the tag, and without
_MOST_TAGS = 100


def adapt_tags(designs: Sequence[Observed], folder: Path, text_model: Path | None) -> list[str]:
    """Rewrites the classifiers in `folder`, and returns the tags that the library now teaches."""
    mined = vocabulary.Mined.unpack((folder / vocabulary.FILE_NAME).read_bytes())
    classifiers = classifier.unpack((folder / classifier.FILE_NAME).read_bytes())
    features = Features(TextEncoder(text_model), remembered=None)
    tagger = Tagger(classifiers, vocabulary.TagVocabulary([mined]), features)
    designs = [tagger.named(d) for d in designs if d.tags and d.appearance is not None]
    adapted = []
    for name, count in Counter(tag for d in designs for tag in d.tags).most_common(_MOST_TAGS):
        if min(count, len(designs) - count) >= _FEWEST:
            table = table_without(name, designs, tagger)
            has_tag = np.array([name in design.tags for design in designs])
            if _is_better(table, has_tag, classifiers.get(name)):
                classifiers[name] = fit(table, has_tag)
                adapted.append(name)
    (folder / classifier.FILE_NAME).write_bytes(classifier.pack(classifiers))
    return adapted


def _is_better(table: Table, has_tag: Flags, known: classifier.Classifier | None) -> bool:
    """Than the classifier that it would replace, or than guessing, on designs held out."""
    guess = np.log(has_tag.sum() / (~has_tag).sum())
    unseen = np.zeros(len(has_tag))
    for _, rows in StratifiedKFold(3, shuffle=True, random_state=0).split(has_tag, has_tag):
        held_out = np.isin(np.arange(len(has_tag)), rows)
        unseen[held_out] = table[held_out].log_odds(fit(table[~held_out], has_tag[~held_out]))
    rival = table.log_odds(known) if known else np.full(len(has_tag), guess)
    own_loss, rival_loss = (
        log_loss(has_tag, list(map(classifier.probability, np.nan_to_num(odds, nan=guess))))
        for odds in (unseen, rival)
    )
    return bool(own_loss < rival_loss)
