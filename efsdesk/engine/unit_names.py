"""The words by which people know a unit: its name, its formation and what it is, in full or abbreviated."""

from functools import lru_cache

from efsdesk.board.naming import begins, words_of
from efsdesk.engine.scenario import Unit

_SPELLINGS = {
    "airborne": "abn parachute",
    "american": "us",
    "armor": "armour armored armoured armd",
    "artillery": "arty howitzer howitzers",
    "battalion": "bn btn bataillon",
    "brigade": "bde",
    "cavalry": "cav kavallerie",
    "corps": "korps",
    "division": "div",
    "engineer": "engineers pioneer pioneers pionier sapper sappers",
    "guards": "gds",
    "hq": "headquarters",
    "infantry": "inf infanterie",
    "motorized": "mot motorised",
    "mountain": "mtn gebirgs",
    "panzer": "pz",
    "recon": "reconnaissance",
    "regiment": "rgt regt",
    "rocket": "rockets",
}
_USUAL = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
# The keys that tell units apart, of which a ruleset has some.


def usual(word: str) -> str:
    return _USUAL.get(word, word)


def answers_to(text: str, typed: str) -> bool:
    """Whether each typed word begins a word of the text, or is another way to write one."""
    words = _known_by(text)
    return all(usual(asked) in words or any(begins(asked, word) for word in words) for asked in words_of(typed))


def phrases(unit: Unit) -> list[str]:
    told = unit.name, unit.designation, unit.formation, unit.corps, unit.type, unit.size, unit.nationality, unit.side
    return [text for text in told if text]


@lru_cache(maxsize=2**16)
def _known_by(text: str) -> frozenset[str]:
    """Regiment 39/17 is known by either number too."""
    words = words_of(text)
    return frozenset([*words, *map(usual, words), *(part for word in words for part in word.split("/"))])
