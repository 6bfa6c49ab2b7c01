"""What an event does, and the choices that it puts to a player (EVT-3 to EVT-7)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.draft import Draft
from efsdesk.engine.events import held
from efsdesk.engine.events.event_rules import rings
from efsdesk.engine.events.in_force import Spell, impose_weather, imposed_weather, lift, with_option
from efsdesk.engine.events.memory import note_happening
from efsdesk.engine.events.records import Then, answers_to, ends_the_game, stocks_of
from efsdesk.engine.events.sentences import public_wording
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scoring.ending import end_game, ended
from efsdesk.engine.scoring.ledger import award, side_title
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.engine.wording import capitalized, counted, first_few
from efsdesk.engine.zones import spaces_of, zone_title


class TakeAnswer(Action, frozen=True):
    number: int


class Choice(Decision[Position], frozen=True, kw_only=True, tag="event-choice"):
    """It holds its whole question, since no view knows a secret event."""

    title: str
    asked: Then
    opens_turn: bool = False

    @property
    def question(self) -> str:
        return " ".join(self.asked.choice.split())

    def prompt(self, position: Position) -> Prompt:
        wording = public_wording(position)
        offers = tuple(
            Offer(answer.text, TakeAnswer(number), detail=capitalized(wording.terms(answer)) or "Nothing changes")
            for number, answer in enumerate(answers_to(self.asked))
        )
        return Prompt(self.side, self.title or "A choice", self.question, offers, opens_turn=self.opens_turn)

    def refusal(self, position: Position, action: Action) -> Refusal | None:
        if isinstance(action, TakeAnswer) and 0 <= action.number < len(answers_to(self.asked)):
            return None
        return refuse(f"A choice must be answered first: {self.question}", "EVT-6")

    def answer(self, draft: Draft, action: Action) -> None:
        assert isinstance(action, TakeAnswer)
        answer = answers_to(self.asked)[action.number]
        draft.log(f"{self.question} {side_title(draft.now, self.side)} choice: {answer.text}", "EVT-6", kind="event")
        cause = f"{self.title}: {answer.text}" if self.title else answer.text
        award(draft, self.side, -answer.price, cause, "EVT-6")
        note_happening(draft, answer.id)
        draft.then(*carry_out(draft, answer.then, self.title, cause, self.opens_turn))


def carry_out(draft: Draft, effects: Sequence[Then], title: str, cause: str, opens_turn: bool) -> list[Choice]:
    """In order, but the game ends last. Gives the choices that are still to be put."""
    for then in effects:
        if then.message:
            draft.log(then.message.strip(), kind="message")
        _change_units(draft, then)
        award(draft, plain_name(then.side), then.points, cause)
        _change_rules(draft, then)
    if last := next(filter(ends_the_game, effects), None):
        _end(draft, last, cause)
    if ended(draft.state):
        return []
    asking = (then for then in effects if then.choice)
    return [Choice(side=plain_name(then.side), title=title, asked=then, opens_turn=opens_turn) for then in asking]


def thaw(draft: Draft) -> None:
    """Release the units whose time is up."""
    turn = draft.state.turn
    marked = (piece for piece in draft.state.pieces.values() if held.FROZEN in piece.marks)
    due = [piece for piece in marked if (held.last_frozen_turn(piece) or turn) < turn]
    draft.put(*map(held.thawed, due))
    _tell(draft, "Released", due, "EVT-4")


def _change_units(draft: Draft, then: Then) -> None:
    rules = draft.scenario.rules.event_rules()
    _arrive(draft, then)
    leaving = rules.affected(draft.now, "withdraw", then.withdraw)
    _tell(draft, "Withdrawn", leaving, "EVT-3")
    for piece in leaving:
        rules.withdraw(draft, piece.id)
    freed = rules.affected(draft.now, "release", then.release)
    for piece in freed:
        rules.release(draft, piece.id)
    _tell(draft, "Released", freed, "EVT-4")
    frozen = rules.affected(draft.now, "freeze", then.freeze)
    last_turn = draft.state.turn + then.turns - 1 if then.turns else None
    draft.put(*(held.frozen(piece, last_turn) for piece in frozen))
    _tell(draft, f"Frozen for {counted(then.turns, 'turn')}" if then.turns else "Frozen", frozen, "EVT-4")


def _arrive(draft: Draft, then: Then) -> None:
    rules, board, available = draft.scenario.rules.event_rules(), draft.scenario.board, []
    for piece in rules.affected(draft.now, "arrive", then.arrive):
        place = draft.state.units[piece.id].hex if then.at is None else then.at
        wanted = () if place is None or not rules.is_placed(draft.now, piece) else spaces_of(draft.scenario, place)
        if (space := _site(draft.now, piece, wanted)) is None:
            rules.make_available(draft, piece.id)
            available.append(piece)
            continue
        closed = "" if space in wanted else f", since {board.title(wanted[0])} cannot take it"
        draft.log(f"{_name(draft, piece)} arrives in {board.title(space)}{closed}", "EVT-3", space=space)
        rules.place(draft, piece.id, space)
    _tell(draft, "Available as reinforcements", available, "EVT-3")


def _site(now: Position, piece: Piece, wanted: Sequence[Space]) -> Space | None:
    """The first of these that can take it, or else the nearest that can."""
    rules = now.scenario.rules.event_rules()
    for distance, ring in enumerate(rings(now.board, wanted)):
        if distance:
            ring = sorted(ring, key=lambda space: rules.detour_rank(now, piece, space, wanted[0]))
        for space in ring:
            if rules.can_stand(now, piece, space):
                return space
    return None


def _change_rules(draft: Draft, then: Then) -> None:
    rules = draft.scenario.rules.event_rules()
    for stock, amount in stocks_of(then):
        kind = rules.stock_type(stock, then)
        change = f"{'gains' if amount > 0 else 'loses'} {counted(abs(amount), rules.stocks[stock][kind])}"
        who = zone_title(then.power) or f"The {side_title(draft.now, plain_name(then.side))} side"
        draft.log(f"{who} {change}{rules.grant(draft, stock, kind, amount, then)}", "EVT-5")
    if then.weather:
        turn, earlier = draft.state.turn, imposed_weather(draft.now)
        before = earlier.before if earlier and earlier.last + 1 >= turn else rules.weather(draft.now)
        impose_weather(draft, Spell(plain_name(then.weather), turn, turn + (then.turns or 1) - 1, before))
        rules.set_weather(draft, plain_name(then.weather))
        _tell_as_written(draft, Then(weather=then.weather, turns=then.turns))
    if then.option:
        rules.set_options(draft, with_option(rules.options(draft.now), then))
        _tell_as_written(draft, Then(option=then.option, value=then.value, side=then.side))
    if then.lift:
        lift(draft, then.lift)
        _tell_as_written(draft, Then(lift=then.lift))


def _end(draft: Draft, then: Then, cause: str) -> None:
    if then.wins or then.draw:
        end_game(draft, plain_name(then.wins) or None, cause, then.level.strip().lower())
    else:
        outcome = draft.scenario.rules.outcome(draft.now)
        end_game(draft, outcome.winner, cause, outcome.level)


def _name(draft: Draft, piece: Piece) -> str:
    return draft.scenario.rules.counter(draft.now, piece.id).name


def _tell(draft: Draft, what: str, pieces: Sequence[Piece], rule: str) -> None:
    if pieces:
        draft.log(f"{what}: {first_few([_name(draft, piece) for piece in pieces])}", rule, space=pieces[0].space)


def _tell_as_written(draft: Draft, then: Then) -> None:
    draft.log(capitalized(public_wording(draft.now).effects([then])), "EVT-5")
