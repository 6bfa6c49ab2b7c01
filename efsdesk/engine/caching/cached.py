"""Keeping answers. Rules need this `cached` and `piece_tables.per_piece`, and neither can give a stale answer."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar, cast

_T = TypeVar("_T")
_P = ParamSpec("_P")


class Memo(dict[Hashable, tuple[object, object]]):
    """For each question, the keyword arguments with which it was last asked, and the answer.

    That of a watched position (see `watching`) has its questions answered by `forward`.
    """

    forward: Callable[[Hashable, Callable[["Keeper"], object]], object] | None = None


class Keeper(Protocol):
    """Something that never changes: a `Position` or a `Scenario`."""

    @property
    def memo(self) -> Memo: ...


_K = TypeVar("_K", bound=Keeper)


def cached(work: Callable[Concatenate[_K, _P], _T]) -> Callable[Concatenate[_K, _P], _T]:
    """Keep a function's answers with its first argument: for one position, or for every position of a scenario.

    There is an answer for each set of positional arguments, which must be hashable. Keyword arguments need not be,
    and only the answer for their latest values is kept. Neither they nor the answer may be changed afterwards.
    A function of a scenario cannot see the state, so whatever it needs of that is among its arguments:

        @cached
        def railheads(scenario: Scenario, side: str, *, converted: Layer) -> list[Space]: ...
    """
    refuse_closure(work)
    return kept_with_first_argument(work)


def kept_with_first_argument(work: Callable[Concatenate[_K, _P], _T]) -> Callable[Concatenate[_K, _P], _T]:
    @wraps(work)
    def ask(keeper: _K, /, *which: _P.args, **inputs: _P.kwargs) -> _T:
        memo, key = keeper.memo, (work, which, *inputs)
        known = memo.get(key)
        if known is not None and known[0] == inputs:
            # This is the most travelled line of the rules, and `cast` would be a call.
            return known[1]  # type: ignore[return-value]
        if memo.forward:
            # A question with other keyword values is another question, and they need not be hashable.
            question = object() if inputs else key
            answer = cast(_T, memo.forward(question, lambda other: ask(cast(_K, other), *which, **inputs)))
        else:
            answer = work(keeper, *which, **inputs)
            if hasattr(answer, "__next__"):
                raise TypeError(f"{work.__qualname__} gives an iterator, which would be empty the second time")
        memo[key] = inputs, answer
        return answer

    return ask


def refuse_closure(work: Callable[_P, object]) -> None:
    """A closure could read something that is none of its arguments."""
    if getattr(work, "__closure__", None):
        hidden = ", ".join(work.__code__.co_freevars)
        raise TypeError(f"{work.__qualname__} reads {hidden} from outside; pass it as an argument")
