"""The rules of other editions, which a scenario's options switch on. A special unit declares its own."""

from msgspec import Struct

from efsdesk.engine.reference import Clause, Standing
from efsdesk.rules.efs.situation import Situation


class Variant(Struct, frozen=True):
    """While the option `key` is on, the clause `id` overrules those in `changes`. `help` is for the editor."""

    id: str
    key: str
    title: str
    help: str
    changes: tuple[str, ...]
    standing: tuple[Standing, ...]
    text: str
    note: str

    @property
    def field(self) -> str:
        """Its switch, which special/declarations.py adds to the `Options`."""
        return self.key.replace("-", "_")

    @property
    def clause(self) -> Clause:
        return Clause(
            self.id,
            "Rule options",
            self.text,
            self.standing,
            note=self.note,
            option=self.key,
            title=self.title,
            changes=self.changes,
        )

    def is_on(self, now: Situation) -> bool:
        return bool(getattr(now.options, self.field))


DEFENDER_ORDERS_FIRST = Variant(
    "VAR-3",
    "defender-orders-first",
    title="The defender gives orders first",
    help="Only on strong ground; the attacker may only reply",
    changes=("ORD-1",),
    standing=("borrowed", "reading"),
    text="The defender gives orders first, and only in woods, mountain, alpine, city, major city or fortified hexes, "
    "or in a town in Mud. The attacker may give an order only in reply to one.",
    note="From the 2021 revision. In a combat against several hexes one such hex is enough. An order that a "
    "unit forces can be replied to.",
)
