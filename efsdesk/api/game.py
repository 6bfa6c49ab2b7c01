"""A game for scripts, in printed hex labels and unit ids."""

import os.path
from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from efsdesk.api.moves import moves_of
from efsdesk.api.names import UsageError, find_mode, find_piece, find_space
from efsdesk.api.odds import worksheet_json, worksheet_of
from efsdesk.api.pieces import pieces_of, supply_of
from efsdesk.api.plan import plan_of
from efsdesk.engine import game as engine
from efsdesk.engine.actions import Action, Refusal, RefusedError, cited
from efsdesk.engine.prompts import Offer, Targets
from efsdesk.formats import open_file, write_save
from efsdesk.formats.kinds import PACK_SUFFIX
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.replacing import Writer

_File = str | PathLike[str]


def load(file: _File, *, seed: int = 0) -> "Game":
    """Open a saved game, or start a scenario file, a pack or a bundled scenario with this seed.

    >>> load("dnieper-crossing").moves("pz7", to="1210")["rules"]
    ['MOV-11', 'MOV-9']
    """
    if isinstance(seed, bool) or not isinstance(seed, Integral):
        raise UsageError(f"a seed is an integer, not {seed!r}")
    opened = open_file(_path(file))
    game = Game(opened.game(int(seed)))
    if opened.saved:
        game._writer.knows(opened.path, opened.stamp)
    return game


class Game:
    """Made by `load`. An illegal action raises `RefusedError`, and an unknown unit, hex or choice `ValueError`."""

    def __init__(self, game: engine.Game) -> None:
        self._game = game
        self._board = game.scenario.board
        self._writer = Writer(pictures_of(self._board, game.scenario.setup), consent="overwrite=True")

    def status(self) -> dict[str, Any]:
        """`turn`, `phase`, the deciding `side`, its `prompt`, `finished` and `winner`."""
        game, prompt = self._game, self._game.prompt()
        return {
            "turn": game.state.turn,
            "phase": game.state.phase,
            "side": game.side,
            "prompt": prompt.text if prompt else "",
            "finished": game.over,
            "winner": game.outcome().winner if game.over else None,
        }

    def units(self) -> dict[str, str | None]:
        """Each unit's hex, or None if it is off the map."""
        pieces = self._game.state.pieces.values()
        return {piece.id: None if piece.space is None else self._board.label(piece.space) for piece in pieces}

    def pieces(self) -> list[dict[str, Any]]:
        """Each counter's `id`, `name`, `side`, `type`, `values`, `hex`, `formation` and `supplied`, with no secrets."""
        return [piece._asdict() for piece in pieces_of(self._game)]

    def score(self) -> dict[str, int]:
        """Each side's victory points if the game ended now."""
        return self._game.rules.score(self._game.view(None))

    def supply(self) -> dict[str, bool]:
        return supply_of(self._game)

    def moves(self, unit: str, *, to: str | None = None, mode: str = "") -> dict[str, Any]:
        """What `efsdesk moves --json` prints, for the present moment."""
        space = None if to is None else find_space(self._board, to)
        return moves_of(self._game, unit, space, mode).as_json()

    def odds(
        self, attackers: Sequence[str], target: str, *, unsupplied: bool = False, engineer_effects: bool = False
    ) -> dict[str, Any]:
        """What `efsdesk odds --json` prints."""
        ids = _listed(attackers)
        sheet = worksheet_of(self._game, ids, target, unsupplied=unsupplied, engineer_effects=engineer_effects)
        return worksheet_json(sheet)

    def plan(self, target: str) -> dict[str, Any]:
        """What `efsdesk plan --json` prints. It changes nothing."""
        return plan_of(self._game, target).as_json()

    def move(self, units: str | Sequence[str], to: str, *, mode: str = "", facing: str | None = None) -> list[str]:
        """Move or place one unit or a stack, as a drag does. Returns the new lines of the log."""
        ids = [find_piece(self._game, id) for id in _listed(units)]
        return self._act(self._aimed(self._game.pick_up(ids, find_mode(self._game, mode)), to, facing))

    def choices(self, unit: str | None = None) -> list[str]:
        """The labels of the buttons that can be pressed now, or of a unit's right-click menu."""
        return [offer.label for offer in self._offers(unit) if offer.refusal is None]

    def choose(
        self, label: str | None = None, *, unit: str | None = None, hex: str | None = None, roll: int | None = None
    ) -> list[str]:
        """Press one of `choices`, or with only `hex` click a lit hex. `roll` is the player's own die."""
        prompt = self._game.prompt()
        if prompt is None:
            raise RefusedError(Refusal("The game is over"))
        offers = [Offer("", targets=prompt.targets)] if label is None else self._offers(unit)
        offer = next((offer for offer in offers if offer.label == (label or "")), None)
        if offer is None:
            raise UsageError(f'there is no choice "{label}"; use one of: {", ".join(self.choices(unit))}')
        if offer.refusal:
            raise RefusedError(offer.refusal)
        if offer.action is None and hex is None:
            raise UsageError("this choice needs a hex")
        action = offer.action or self._aimed(offer.targets or Refusal("No hex is lit"), hex or "", None)
        return self._act(action, () if roll is None else (roll,))

    def undo(self) -> None:
        """Take back the last action, if there is one."""
        self._game.undo()

    def save(self, file: _File, *, overwrite: bool = False) -> None:
        """Raises `FileError` if a saved game would be lost, unless with `overwrite`."""
        self._writer.overwrite = overwrite
        write_save(self._game, _path(file), self._writer)

    def export(
        self,
        file: _File,
        *,
        preset: str | None = None,
        since: int | None = None,
        hex_size: str | None = None,
        paper: str | None = None,
        overwrite: bool = False,
    ) -> None:
        """As `efsdesk export` does: PNG, SVG, PDF, GIF or a pack, by the file's ending. A pack loads no Qt.

        An older picture or PDF is replaced with or without `overwrite`, a pack only with it, and no other file ever.
        """
        if (path := _path(file)).suffix.lower() == PACK_SUFFIX:
            from efsdesk.formats.packs.writing import pack_content

            self._writer.overwrite = overwrite
            self._writer.write(path, pack_content(self._game.scenario, path))
            return
        from efsdesk.paint.output.export import export_game

        export_game(self._game, path, preset=preset, since=since, hex_size=hex_size, paper=paper)

    def _offers(self, unit: str | None) -> Sequence[Offer]:
        if unit:
            return self._game.offers([find_piece(self._game, unit)])
        prompt = self._game.prompt()
        return prompt.offers if prompt else ()

    def _aimed(self, targets: Targets | Refusal, to: str, facing: str | None) -> Action:
        space = find_space(self._board, to)
        if isinstance(targets, Refusal) or space not in targets.lit:
            raise RefusedError(targets if isinstance(targets, Refusal) else targets.refusal(space))
        target = targets.lit[space]
        if facing is None:
            return target.action
        if (across := find_space(self._board, facing)) not in target.facings:
            raise RefusedError(Refusal(f"It cannot face {facing} from {to}"))
        return target.facings[across]

    def _act(self, action: Action, rolls: Sequence[int] = ()) -> list[str]:
        return [cited(line.text, line.rules) for line in self._game.act(action, rolls).log]


def _path(file: _File) -> Path:
    return Path(os.path.expanduser(file))  # noqa: PTH111


def _listed(units: str | Sequence[str]) -> list[str]:
    return [units] if isinstance(units, str) else list(units)
