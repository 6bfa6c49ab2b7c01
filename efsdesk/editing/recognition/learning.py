"""From a few examples to a guess for every other spot. The same examples always give the same guesses."""

import warnings
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from efsdesk.board import Board
from efsdesk.editing.drawing import CLEAR, rivals_of
from efsdesk.editing.recognition.features import read_features
from efsdesk.editing.recognition.patches import Floats
from efsdesk.editing.recognition.proposals import FEWEST_LINES, Examples, Guess, Guesses, Layer, Spot, families
from efsdesk.engine.vocabulary import Vocabulary

Rows = NDArray[np.intp]
Chances = NDArray[np.float64]

# A label is one of these, or a kind's place in its family, from 1.
_UNKNOWN, _NONE = -1, 0
_MOST_EXAMPLES = 1500
# Where a line is less likely than this, nobody is asked about it.
_SUSPECTED = 0.25

# A fit that stops early is still good enough to propose from.
warnings.filterwarnings("ignore", category=ConvergenceWarning)


class Learner:
    """For one grid and its pictures. Making it reads them, which raises `FileError` or `EditError` if it cannot."""

    def __init__(self, board: Board) -> None:
        found, grid = read_features(board), board.grid
        self._features: Mapping[Layer, Floats] = {"terrain": found.hexes, "border": found.sides, "route": found.routes}
        self._hexes: Sequence[Spot] = [(space,) for space in found.spaces]
        self._links: Sequence[Spot] = found.links
        self._rows = {spot: row for spots in (self._hexes, self._links) for row, spot in enumerate(spots)}
        self._around = np.array(
            [
                [self._rows.get((-1 if near is None else near,), row) for near in grid.around(space)]
                for row, space in enumerate(found.spaces)
            ]
        )
        corners: dict[tuple[int, int], int] = {}
        sides = [
            [corners.setdefault((round(x + 0.25), round(y + 0.25)), len(corners)) for x, y in grid.edge(*pair)]
            for pair in found.links
        ]
        self._ends: Mapping[Layer, Rows] = {"border": np.array(sides), "route": np.array(found.links)}

    def guess(self, words: Vocabulary, layer: Layer, examples: Examples) -> Guesses:
        """For every hex that is no example, or for every link that may have a line. None without enough examples."""
        present = {kind: rows for kind, spots in examples.present.items() if len(rows := self._rows_of(spots))}
        if layer == "terrain":
            return self._terrain(words, present) if len(present) > 1 else {}
        guesses: dict[Spot, Guess] = {}
        for family in families(words, present):
            labels = np.full(len(self._links), _UNKNOWN)
            for kind in set(family).union(*(rivals_of(words, member) for member in family)):
                labels[self._rows_of(examples.absent.get(kind, ()))] = _NONE
            for label, kind in enumerate(family, 1):
                labels[present[kind]] = label
            if (labels > _NONE).sum() < FEWEST_LINES:
                continue
            others = np.array([row for kind, rows in present.items() if kind not in family for row in rows], int)
            there, kinds = _lines(self._features[layer], labels, others, self._ends[layer])
            for row in np.flatnonzero((there > _SUSPECTED) & (labels == _UNKNOWN)).tolist():
                guess = Guess(frozenset(), 1 - float(there[row]))
                if there[row] > 0.5:
                    guess = Guess(frozenset([family[kinds[row].argmax()]]), float(there[row] * kinds[row].max()))
                if earlier := guesses.get(self._links[row]):
                    guess = Guess(earlier.kinds | guess.kinds, min(earlier.sureness, guess.sureness))
                guesses[self._links[row]] = guess
        return guesses

    def _rows_of(self, spots: Iterable[Spot]) -> Rows:
        return np.array(sorted(self._rows[spot] for spot in spots if spot in self._rows), int)

    def _terrain(self, words: Vocabulary, present: Mapping[str, Rows]) -> Guesses:
        known = np.zeros(len(self._hexes), bool)
        known[np.concatenate(list(present.values()))] = True
        if known.all():
            return {}
        groups, chances = families(words, present.keys() - {CLEAR}), []
        for family in groups:
            labels = np.where(known, _NONE, _UNKNOWN)
            for label, kind in enumerate(family, 1):
                labels[present[kind]] = label
            chances.append(_hexes(self._features["terrain"], labels, len(family) + 1, self._around))
        rivals = {kind: rivals_of(words, kind) for kind in present}
        best, sure = (
            np.stack([pick(each, axis=1) for each in chances], axis=1).tolist() for pick in (np.argmax, np.max)
        )
        guesses = {}
        for row in np.flatnonzero(~known).tolist():
            kinds, sureness = set[str](), 1.0
            for chance, label, family in sorted(zip(sure[row], best[row], groups, strict=True), reverse=True):
                clash = label and not kinds.isdisjoint(rivals[family[label - 1]])
                if label and not clash:
                    kinds.add(family[label - 1])
                sureness *= 1 - chance if clash else chance
            guesses[self._hexes[row]] = Guess(frozenset(kinds), sureness)
        return guesses


def _some(chance: np.random.Generator, wanted: NDArray[np.bool_], most: int) -> Rows:
    return chance.permutation(np.flatnonzero(wanted))[:most]


def _of_each(chance: np.random.Generator, labels: Rows, most: int, most_bare: int) -> Rows:
    each = range(_NONE, labels.max() + 1)
    return np.concatenate([_some(chance, labels == n, most if n else most_bare) for n in (each or [_NONE])])


def _fitted(
    model: LogisticRegression, features: Floats, rows: Rows, labels: Rows, weights: Chances, count: int
) -> Chances:
    """Every row's chance of each of `count` labels."""
    chances = np.zeros((len(features), count))
    if len(set(labels)) == 1:
        chances[:, labels[0]] = 1
    else:
        model.fit(features[rows], labels, weights)
        chances[:, model.classes_] = model.predict_proba(features)
    return chances


def _hexes(features: Floats, labels: Rows, count: int, around: Rows) -> Chances:
    """Each hex's chance of each of `count` labels. The second fit also learns, faintly, from the first's guesses."""
    chance, known = np.random.default_rng(0), labels != _UNKNOWN
    rows, guessed = _of_each(chance, labels, _MOST_EXAMPLES, 2 * _MOST_EXAMPLES), labels
    for _ in range(2):
        weights = np.where(known[rows], 1, 0.1)
        chances = _fitted(LogisticRegression(C=0.1), features, rows, guessed[rows], weights, count)
        chances[known] = np.eye(count)[labels[known]]
        # Terrain comes in patches, and ten examples of each kind overstate the rare ones.
        chances *= chances[around].mean(axis=1) + 0.1
        chances /= chances.sum(axis=1, keepdims=True)
        rows, guessed = np.concatenate([rows, _some(chance, ~known, 400)]), chances.argmax(axis=1)
    return chances


def _lines(features: Floats, labels: Rows, others: Rows, ends: Rows) -> tuple[Chances, Chances]:
    """Each link's chance of having a line of the family, and if so of each kind. `others` have other lines.

    Nobody draws examples of no river, but most links have none, so at first random ones stand in. Then the model
    learns from its own surest guesses, which carry a line onto ground where it has no example.
    """
    chance, known, count = np.random.default_rng(0), labels != _UNKNOWN, labels.max() + 1
    examples = _of_each(chance, labels, _MOST_EXAMPLES, _MOST_EXAMPLES)
    drawn, bare = examples[labels[examples] > _NONE], examples[labels[examples] == _NONE]
    stand_ins, others = _some(chance, ~known, 600), chance.permutation(others[~known[others]])[:600]
    sway = max(30, len(drawn))
    groups = (drawn, sway), (stand_ins, sway), (bare, 2 * len(bare)), (others, min(10, len(others)))
    rows = np.concatenate([group for group, _ in groups])
    weights = np.concatenate([np.full(len(group), weight / max(1, len(group))) for group, weight in groups])
    there = _fitted(LogisticRegression(C=0.1), features, rows, (labels[rows] > _NONE).astype(int), weights, 2)[:, 1]
    kinds = _fitted(LogisticRegression(), features, drawn, labels[drawn] - 1, np.ones(len(drawn)), count - 1)
    first = there
    for _ in range(3):
        there = _joined_up(np.where(known, labels > _NONE, there), ends)
        guessed = np.select([known, there > 0.6, there < 0.3], [_UNKNOWN, kinds.argmax(axis=1) + 1, _NONE], _UNKNOWN)
        rows = np.concatenate([examples, _of_each(chance, guessed, 200, 1500)])
        forest = ExtraTreesClassifier(30, min_samples_leaf=3, random_state=0)
        chances = _fitted(forest, features, rows, np.maximum(labels, guessed)[rows], 1 + 4.0 * known[rows], count)
        # The first opinion keeps a say, so that a mistake cannot feed on itself.
        there, kinds = 0.7 * (1 - chances[:, _NONE]) + 0.3 * first, chances[:, 1:] + 1e-6
        kinds /= kinds.sum(axis=1, keepdims=True)
    return _joined_up(np.where(known, labels > _NONE, there), ends), kinds


def _joined_up(there: Chances, ends: Rows) -> Chances:
    """A line is likelier where it carries on a loose end, and less so where it would start or branch."""
    meeting = np.bincount(ends.ravel(), np.repeat(there, 2))[ends] - there[:, None]
    odds = (there + 0.02) / (1.02 - there) * np.exp(np.interp(meeting, [0, 1, 2], [-0.7, 1, -0.7]).sum(axis=1))
    return np.asarray(odds / (1 + odds))
