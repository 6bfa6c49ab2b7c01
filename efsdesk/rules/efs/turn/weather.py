"""The Weather phase (WX-1 to WX-5)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events.in_force import imposed_weather
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.zones import zone_title
from efsdesk.rules.efs.setup import Start, Weather, WeatherFrom
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.sky import track_in
from efsdesk.rules.efs.terms import DRY, FROST, MUD, SNOW
from efsdesk.rules.efs.turn.stage import StageRules
from efsdesk.rules.hexwar.words import spoken

_DRY_TURNS, _THAWING = "dry-turns", "lingering-snow"
_LONGEST_DRY_SPELL = 5
_DIE = 10
_Table = Mapping[str, Sequence[str]]


class _Spell(Struct, frozen=True):
    """A turn's weather, with all that the next turn's depends on."""

    weather: str
    storms: bool = False
    lingering_mud: bool = False
    dry_turns: int = 0
    thawing: bool = False


class WeatherPhase(StageRules):
    def begin(self, play: Play) -> None:
        now = play.now
        if now.state.turn == now.setup.start.turn:
            play.log(f"Weather: {described(now)}", "WX-1")
        else:
            _decide(play)


def described(now: Situation) -> str:
    parts = [now.weather.capitalize()]
    if now.lingering_mud:
        parts.append("Lingering Mud")
    if now.storms:
        parts.append("Storms")
    local = (f"{zone_title(zone)} {spell.weather.capitalize()}" for zone, spell in now.local_weather.items())
    return "; ".join([", ".join(parts), *local])


def set_opening_weather(play: Play) -> None:
    start = play.now.setup.start
    play.set(_DRY_TURNS, start.dry_turns)
    if start.weather is None:
        _decide(play, quietly=True)
    else:
        weather = {"lingering-mud": DRY, "lingering-snow": SNOW}.get(start.weather, start.weather)
        set_weather(play, weather, False, start.weather == "lingering-mud")
        play.set(_THAWING, int(start.weather == "lingering-snow"))
        _decide_zones(play, play.roll(_DIE, "weather") if any(map(_is_rolled, _local_rows(play.now).values())) else 0)
    if start.storms:
        play.set("storms", "storms")


def with_weather(now: Situation, start: Start) -> Start:
    """This start with the map's weather, and all that the next turn's depends on."""
    spell = _spell(now)
    weather: str = now.weather
    if now.lingering_mud:
        weather = "lingering-mud"
    elif spell.thawing and weather == SNOW:
        weather = "lingering-snow"
    return replace(start, weather=weather, storms=now.storms, dry_turns=max(0, spell.dry_turns - 1))


def provided(now: Situation, turn: int) -> str:
    """How the scenario decides a turn's weather, on the map and in each zone that has its own."""

    def with_storms(weather: str, storms: bool) -> str:
        return f"{weather}, Storms" if storms else weather

    def told(row: WeatherFrom) -> str:
        if _is_rolled(row):
            return f"Roll: {str(row.climate).capitalize()} climate"
        return with_storms(row.fixed.capitalize(), row.storms) if row.fixed else ""

    start, first = now.setup.start, turn == now.setup.start.turn
    if turn == now.state.turn and not first:
        return described(now)
    main = told(_row(_rows(now), turn)) or ("Dry" if first else "No change")
    if first:
        main = with_storms(spoken(start.weather).title() if start.weather else main, start.storms)
    local = {zone: told(_row(now.setup.weather, turn, zone)) for zone in now.setup.zones}
    return "; ".join([main, *(f"{zone_title(zone)}: {text}" for zone, text in local.items() if text)])


def chances(now: Situation) -> Mapping[int, Mapping[str, float]]:
    """For this turn and each to come, the chance of each weather. It follows the rules that link one to the next."""
    turns = range(now.state.turn + 1, now.setup.turns + 1)
    later = _chances(now.scenario, turns=turns, first=_spell(now), rows=_rows(now), table=now.charts.weather)
    return {now.state.turn: {described(now): 1.0}, **later}


@cached
def _chances(
    scenario: Scenario, *, turns: range, first: _Spell, rows: Sequence[WeatherFrom], table: _Table
) -> dict[int, Mapping[str, float]]:
    found: dict[int, Mapping[str, float]] = {}
    spells = {first: 1.0}
    for turn in turns:
        row, following, weathers = _row(rows, turn), defaultdict[_Spell, float](float), defaultdict[str, float](float)
        for last, chance in spells.items():
            for roll in range(1, _DIE + 1):
                spell, _ = _after(last, row, table, roll)
                following[spell] += chance / _DIE
                weathers[spell.weather.capitalize()] += chance / _DIE
        spells, found[turn] = following, weathers
    return found


def _spell(now: Situation, zone: str = "") -> _Spell:
    weather, dry_turns, thawing = (track_in(zone, track) for track in ("weather", _DRY_TURNS, _THAWING))
    return _Spell(now.word(weather), dry_turns=now.number(dry_turns), thawing=bool(now.number(thawing)))


def _rows(now: Situation) -> tuple[WeatherFrom, ...]:
    """The scenario's, and any spell that an event has set. Weather that nothing decides is then as it was before."""
    rows, spell = now.setup.weather, imposed_weather(now)
    if spell is None:
        return rows
    resumed = replace(_row(rows, spell.last + 1), turn=spell.last + 1)
    if not (resumed.fixed or resumed.climate):
        resumed = replace(resumed, fixed=spell.before)
    later = (row for row in rows if row.turn > resumed.turn)
    return WeatherFrom(turn=spell.first, fixed=cast(Weather, spell.weather)), resumed, *later


def _row(rows: Sequence[WeatherFrom], turn: int, zone: str = "") -> WeatherFrom:
    begun = (row for row in rows if row.turn <= turn and plain_name(row.zone) == zone)
    return max(begun, key=lambda row: row.turn, default=WeatherFrom())


def _local_rows(now: Situation) -> dict[str, WeatherFrom]:
    return {zone: _row(now.setup.weather, now.state.turn, zone) for zone in now.setup.zones}


def _is_rolled(row: WeatherFrom) -> bool:
    return bool(row.climate and not row.fixed)


def _after(last: _Spell, row: WeatherFrom, table: _Table, roll: int) -> tuple[_Spell, list[str]]:
    """The next turn's weather, and the clauses that made it. The roll counts only if the row has it rolled."""
    weather: str = row.fixed or last.weather or DRY
    storms, rules, thawing = row.storms, ["WX-1"], False
    if row.climate and not row.fixed:
        weather, _, stormy = table[row.climate][roll - 1].partition(" ")
        storms, rules = bool(stormy), ["WX-2"]
        if row.climate == DRY and weather == last.weather == MUD:
            weather, storms, rules = DRY, False, [*rules, "WX-5"]
        elif row.climate == DRY and weather == DRY and last.dry_turns >= _LONGEST_DRY_SPELL:
            weather, storms, rules = MUD, False, [*rules, "WX-5"]
        elif weather == FROST and last.weather == SNOW and not last.thawing:
            weather, thawing, rules = SNOW, True, [*rules, "WX-4"]
    lingering = weather == DRY and last.weather == MUD
    if lingering:
        rules = [*rules, "WX-3"]
    dry_turns = min(last.dry_turns + 1, _LONGEST_DRY_SPELL) if weather == DRY else 0
    return _Spell(weather, storms, lingering, dry_turns, thawing), rules


def _decide(play: Play, quietly: bool = False) -> None:
    now = play.now
    row = _row(_rows(now), now.state.turn)
    roll = play.roll(_DIE, "weather") if any(map(_is_rolled, (row, *_local_rows(now).values()))) else 0
    _decide_zones(play, roll)
    spell, rules = _after(_spell(now), row, now.charts.weather, roll)
    play.set(_THAWING, int(spell.thawing))
    set_weather(play, spell.weather, spell.storms, spell.lingering_mud)
    if roll:
        play.log(f"Weather: rolled {roll}, {described(play.now)}", *rules, kind="roll")
    elif not quietly:
        play.log(f"Weather: {described(play.now)}", *rules, kind="note")


def _decide_zones(play: Play, roll: int) -> None:
    """A zone whose row neither fixes nor rolls its weather has the map's."""
    now = play.now
    for zone, row in _local_rows(now).items():
        spell = _Spell("")
        if row.fixed or row.climate:
            last = _spell(now, zone if zone in now.local_weather else "")
            spell, _ = _after(last, row, now.charts.weather, roll)
        if spell.weather or zone in now.local_weather:
            play.set(track_in(zone, "weather"), spell.weather or None)
            play.set(track_in(zone, "lingering-mud"), "lingering" if spell.lingering_mud else None)
            play.set(track_in(zone, _DRY_TURNS), spell.dry_turns)
            play.set(track_in(zone, _THAWING), int(spell.thawing))


def set_weather(play: Play, weather: str, storms: bool, lingering: bool) -> None:
    play.set(_DRY_TURNS, play.now.number(_DRY_TURNS) + 1 if weather == DRY else 0)
    play.set("weather", weather)
    play.set("storms", "storms" if storms else None)
    play.set("lingering-mud", "lingering" if lingering else None)
