"""An event read back as a plain sentence."""

from collections.abc import Iterator, Sequence

from efsdesk.engine.events.groups import Groups, groups_in
from efsdesk.engine.events.records import Answer, Event, Then, When, answers_to, demanded, effects, stocks_of
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.wording import capitalized, counted, in_a_row
from efsdesk.engine.zones import spaces_of, title_of, zone_title


def sentence(event: Event, scenario: Scenario) -> str:
    """As its designer reads it. It copes with an event that is unfinished or wrong."""
    return Wording(scenario, Groups(scenario.setup.units), scenario.setup.events).sentence(event)


def public_wording(now: Position) -> "Wording":
    """For players. A position's scenario has no secret events."""
    return Wording(now.scenario, groups_in(now), now.scenario.setup.events)


class Wording:
    """It names only the `known` events: any other is "a secret event"."""

    def __init__(self, scenario: Scenario, groups: Groups, known: Sequence[Event]) -> None:
        self._scenario, self._groups = scenario, groups
        self._words = scenario.rules.vocabulary
        self._turn = self._words.turn.lower()
        self._known = {}
        for event in known:
            self._known[plain_name(event.id)] = f"“{event.title or event.id}” has happened"
            for _, effect in effects(event.then):
                self._known |= {plain_name(answer.id): f"“{answer.text}” has been chosen" for answer in effect.answers}

    def sentence(self, event: Event) -> str:
        done = self.effects(event.then) or "nothing is done"
        text = f"{capitalized(self.occasion(event))}, {done}"
        return text if text.endswith((".”", "!”", "?”")) else f"{text}."

    def occasion(self, event: Event) -> str:
        """Such as "on turn 3, if the Axis side holds Orsha"."""
        parts = demanded(event.when)
        times = " ".join(filter(None, map(self._time, parts)))
        facts = " and ".join(fact for part in parts for fact in self._facts(part))
        if event.when == When(turn=event.when.turn) and times:
            return f"at the start of {self._turn} {event.when.turn}"
        if not facts:
            every = f"each {self._turn} " if event.repeat else ""
            return every + times if times else "when (no condition is given)"
        if times:
            return f"{times}, {'whenever' if event.repeat else 'if'} {facts}"
        return f"{'whenever' if event.repeat else 'when'} {facts}"

    def effects(self, then: Sequence[Then], messages: bool = True) -> str:
        clauses = [clause for effect in then for clause in self._clauses(effect, messages)]
        return "; ".join(clauses) if any("," in clause for clause in clauses) else in_a_row(clauses)

    def terms(self, answer: Answer) -> str:
        """What it costs and does. Its messages are not given away."""
        price = f"costs {answer.price} VP" if answer.price else ""
        return "; ".join(filter(None, (price, self.effects(answer.then, messages=False))))

    def side(self, side: str) -> str:
        name = self._words.sides.get(plain_name(side))
        return f"the {name} side" if name else zone_title(side) or "a side"

    def units(self, name: str) -> str:
        units = self._groups[name]
        if self._is_side(name):
            return f"every {self._words.sides[plain_name(name)]} unit"
        return self._groups.formation(name) or (units and units[0].name) or name

    # Conditions

    def _time(self, when: When) -> str:
        turn, parts = self._turn, []
        if when.phase:
            parts.append(f"in the {zone_title(when.phase)} phase")
        if when.turn:
            parts.append(f"on {turn} {when.turn}")
        if when.from_turn and when.until_turn:
            parts.append(f"from {turn} {when.from_turn} to {turn} {when.until_turn}")
        elif when.from_turn:
            parts.append(f"from {turn} {when.from_turn} on")
        elif when.until_turn:
            parts.append(f"until the end of {turn} {when.until_turn}")
        return " ".join(parts)

    def _whole(self, when: When) -> str:
        time, facts = self._time(when), " and ".join(self._facts(when) + [self._whole(part) for part in when.all])
        if not facts:
            return f"it is {time.removeprefix('on ')}" if time else "(no condition is given)"
        return f"{facts} {time}".strip()

    def _facts(self, when: When) -> list[str]:
        """All but its time and its `all`."""
        facts = [f"{subject} {verb} {rest}".strip() for subject, verb, _, rest in self._simple(when)]
        if when.after:
            happened = self._known.get(plain_name(when.after), "a secret event has happened")
            if when.delay:
                happened = f"it is {counted(when.delay, self._turn)} since {happened.replace(' has been ', ' was ')}"
                happened = happened.replace(" has happened", " happened")
            facts.append(happened)
        if when.not_ is not None:
            facts.append(self._denied(when.not_))
        if when.any:
            alternatives = [self._whole(part) for part in when.any]
            alternatives = [f"({each})" if " and " in each else each for each in alternatives]
            facts.append(f"either {' or '.join(alternatives)}" if len(when.any) > 1 else alternatives[0])
        return facts

    def _denied(self, when: When) -> str:
        simple, whole = list(self._simple(when)), self._whole(when)
        if whole.startswith("it is ") and when == When(turn=when.turn, phase=when.phase):
            return whole.replace("it is ", "it is not ", 1)
        if len(simple) == 1:
            subject, verb, denial, rest = simple[0]
            if whole == f"{subject} {verb} {rest}".strip():
                if subject.startswith(("a unit", "any ")):
                    return f"no {whole.partition(' ')[2]}"
                return f"{subject} {denial} {rest}".strip()
        return f"it is not so that ({whole})" if " and " in whole or " or " in whole else f"it is not so that {whole}"

    def _simple(self, when: When) -> Iterator[tuple[str, str, str, str]]:
        """Each is a subject, a verb, that verb denied, and the rest."""
        side, scenario = self.side(when.side), self._scenario
        space = "area" if self._words.areas else "hex"
        mover = self._some(when.unit or when.side)[0] if when.unit or when.side else "a unit"
        if when.weather:
            yield "the weather", "is", "is not", plain_name(when.weather)
        if when.holds is not None:
            share = f"{counted(when.count, space)} of " if when.count else "all of "
            several = len(spaces_of(scenario, when.holds)) > 1
            yield side, "holds", "does not hold", (share if several else "") + title_of(scenario, when.holds)
        if when.enters is not None:
            yield mover, "has entered", "has not entered", title_of(scenario, when.enters)
        if when.near is not None:
            distance = f"within {counted(when.within, space)} of {title_of(scenario, when.near)}"
            yield mover, "is", "is not", distance
        for name, fate in ((when.lost, "been destroyed"), (when.exits, "left by an exit")):
            if name:
                subject, has = self._some(name, when.count or 1)
                yield subject, f"{has} {fate}", f"{has} not {fate}", ""
        if when.losses:
            yield side, "has lost", "has not lost", counted(when.losses, "unit" if self._words.areas else "step")
        if when.score is not None:
            yield side, "has at least", "has fewer than", f"{when.score} VP"
        if when.roll:
            faces = "1" if when.roll == 1 else f"1 to {when.roll}"
            yield f"a {when.die or self._words.die}-sided die", "shows", "does not show", faces

    def _some(self, name: str, count: int = 1) -> tuple[str, str]:
        """So many of these units, and "has" or "have"."""
        number, noun, has = ("any", "unit", "has") if count == 1 else (str(count), "units", "have")
        if self._is_side(name):
            return f"{number} {self._words.sides[plain_name(name)]} {noun}", has
        if len(self._groups[name]) > 1 or count > 1:
            return f"{number} {noun} of {self.units(name)}", has
        return self.units(name), has

    def _is_side(self, name: str) -> bool:
        return plain_name(name) in self._words.sides and name not in self._groups.ids(name)

    # Effects

    def _clauses(self, then: Then, messages: bool) -> Iterator[str]:
        side = self.side(then.side)
        at = "" if then.at is None else f" at {title_of(self._scenario, then.at)}"
        lasting = f" for {counted(then.turns, self._turn)}" if then.turns else ""
        if then.message and messages:
            yield f"a message says “{' '.join(then.message.split())}”"
        if then.arrive:
            yield f"{self.units(then.arrive)} arrives{at}"
        if then.withdraw:
            yield f"{self.units(then.withdraw)} is withdrawn"
        if then.release:
            yield f"{self.units(then.release)} is released"
        if then.freeze:
            yield f"{self.units(then.freeze)} is frozen{lasting}"
        if then.lift:
            yield f"the limit “{then.lift}” is lifted"
        if then.points:
            yield f"{side} {_gains(then.points)} {abs(then.points)} VP"
        for stock, amount in stocks_of(then):
            nouns = self._scenario.rules.event_rules().stocks.get(stock, {})
            noun = nouns.get(plain_name(then.type)) or next(iter(nouns.values()), f"{stock} point")
            yield f"{zone_title(then.power) or side} {_gains(amount)} {counted(abs(amount), noun)}{at}"
        if then.weather:
            yield f"the weather becomes {plain_name(then.weather)}{lasting or f' for the {self._turn}'}"
        if then.option:
            value = {"": "on", "true": "on", "false": "off"}.get(plain_name(then.value), then.value)
            whose = f" for {side}" if then.side else ""
            yield f"the option “{plain_name(then.option).replace('-', ' ')}” becomes {value}{whose}"
        if then.choice:
            answers = (
                f"{answer.text} ({terms})" if (terms := self.terms(answer)) else answer.text
                for answer in answers_to(then)
            )
            yield f"{side} is asked “{' '.join(then.choice.split())}”, and chooses {' or '.join(answers)}"
        if then.wins:
            level = plain_name(then.level).removesuffix("victory").replace("-", " ").strip()
            article = "an" if level.startswith(tuple("aeiou")) else "a"
            yield f"{self.side(then.wins)} wins" + (f" {article} {level} victory" if level else "")
        if then.draw:
            yield "the game ends in a draw"
        if then.ends:
            yield "the game ends and is judged as it stands"


def _gains(amount: int) -> str:
    return "gains" if amount > 0 else "loses"
