"""The planning interface: what a position holds, and would hold after some moves, in bulk and without words."""

from efsdesk.rules.hexwar.outlook.attacks import Valuation
from efsdesk.rules.hexwar.outlook.outlook import Outlook
from efsdesk.rules.hexwar.outlook.referee import Referee, Role, UnitFacts

__all__ = ["Outlook", "Referee", "Role", "UnitFacts", "Valuation"]
