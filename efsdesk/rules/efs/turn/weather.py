"""The Weather phase (WX-1 to WX-5)."""

from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import DRY, FROST, MUD, SNOW
from efsdesk.rules.efs.turn.stage import Stage

_DRY_TURNS, _THAWING = "dry-turns", "lingering-snow"
_LONGEST_DRY_SPELL = 5


class WeatherPhase(Stage):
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
    return ", ".join(parts)


def set_opening_weather(play: Play) -> None:
    start = play.now.setup.start
    if start.weather is None:
        _decide(play, quietly=True)
    else:
        _set(play, DRY if start.weather == "lingering-mud" else start.weather, False, start.weather == "lingering-mud")
    if start.storms:
        play.set("storms", "storms")


def _decide(play: Play, quietly: bool = False) -> None:
    now, last = play.now, play.now.word("weather")
    rule = max((r for r in now.setup.weather if r.turn <= now.state.turn), key=lambda r: r.turn, default=None)
    weather: str = (rule.fixed if rule else None) or last or DRY
    storms, rules, rolled, thawing = bool(rule and rule.storms), ["WX-1"], "", False
    if rule and rule.climate and not rule.fixed:
        roll = play.roll(10, "weather")
        weather, _, stormy = now.charts.weather[rule.climate][roll - 1].partition(" ")
        storms, rules, rolled = bool(stormy), ["WX-2"], f"rolled {roll}, "
        if rule.climate == DRY and weather == last == MUD:
            weather, storms, rules = DRY, False, [*rules, "WX-5"]
        elif rule.climate == DRY and weather == DRY and now.number(_DRY_TURNS) >= _LONGEST_DRY_SPELL:
            weather, storms, rules = MUD, False, [*rules, "WX-5"]
        elif weather == FROST and last == SNOW and not now.number(_THAWING):
            weather, thawing, rules = SNOW, True, [*rules, "WX-4"]
    lingering = weather == DRY and last == MUD
    if lingering:
        rules = [*rules, "WX-3"]
    play.set(_THAWING, int(thawing))
    _set(play, weather, storms, lingering)
    if rolled or not quietly:
        play.log(f"Weather: {rolled}{described(play.now)}", *rules, kind="roll" if rolled else "note")


def _set(play: Play, weather: str, storms: bool, lingering: bool) -> None:
    play.set(_DRY_TURNS, play.now.number(_DRY_TURNS) + 1 if weather == DRY else 0)
    play.set("weather", weather)
    play.set("storms", "storms" if storms else None)
    play.set("lingering-mud", "lingering" if lingering else None)
