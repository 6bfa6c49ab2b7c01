"""A table that is mended from any earlier position equals one made afresh."""

import random

from efsdesk.engine.caching.mending import Mender
from efsdesk.engine.state import Piece


def test_tables_follow_long_runs_of_steps_abandoned_drafts_and_new_pieces():
    chance, mender = random.Random(1), Mender()
    seen = [{str(n): Piece(str(n), "axis", n % 5) for n in range(20)}]
    for _ in range(1500):
        pieces = seen[-1] if chance.random() < 0.95 else chance.choice(seen)
        ids = chance.sample(list(pieces), 2) if chance.random() < 0.98 else [str(len(pieces))]
        pieces = mender.put(pieces, {id: Piece(id, "axis", chance.choice([None, *range(6)])) for id in ids})
        seen.append(pieces)
        if chance.random() < 0.15:
            assert mender.stacks(pieces) == Mender().stacks(pieces)
        if chance.random() < 0.15:
            places = mender.by_piece("places", pieces, (), lambda some: [piece.space for piece in some])
            assert list(places.items()) == [(id, piece.space) for id, piece in pieces.items()]
