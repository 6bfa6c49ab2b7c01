"""The planner's judgement, as numbers. Every worth is in victory points, so none depends on a scenario's size."""

ARMIES = 1.7
"""Both armies together, as a multiple of all the objectives, when the game begins."""
PACE = 1.5
"""The whole army gaining a turn, as a multiple of the objectives' share of each turn that is left."""
SPEED = 1.5
"""The half MPs of progress that each point of MA makes in a turn, against opposition."""
PATIENCE = 0.8
"""What is left of a unit's use to an objective for each turn that it takes to get there."""
ODDS = 2.3
"""The superiority that gives an even chance of taking an objective."""
SHELTER = 1.3
"""What each point of shelter multiplies that by."""
CONCENTRATION = 2.0
"""How steeply the chance rises with strength. The higher, the fewer objectives are tried for at once."""
RESOLVE = 1.35
"""The objective that a unit is already making for, against another as good."""
LONG_SHOT = 0.3
"""What is left of a sudden death's worth for each further hex that must be taken with this one, or if it is far."""
EXIT_DENIED = 0.6
"""The share of the points that an enemy unit hopes for at an exit, which is gained by destroying it."""
HUNT_FOR_LOSSES = 0.65
"""The share of the points for the enemy's losses that an army marches for, if that is more than the objectives."""
LINE = 0.15
"""A unit in the line, against the mean worth of a unit to an objective."""
ATTACKED = 0.4
"""The chance that the enemy picks any one stack that he could attack."""
HUNTED = 0.7
"""The same for one that stands beyond our supply, in his rear."""
COHESION = 0.12
"""The turns of progress that a unit gives up to be one hex nearer its division."""
CUT_OFF = 1.2
"""Cutting an enemy unit's supply, against having one of ours cut."""
STILL_CUT_OFF = 2.0
"""Another turn out of supply, against the first."""
DELAY = 0.7
"""The turns of progress that a unit loses by being cut off."""
FLEETING = 0.35
"""A cut that the enemy can sweep aside, against one that he cannot."""
EXPOSED = 0.25
"""A supply line that the enemy could cut, against one that is cut."""
RAIDED = 0.4
"""The chance that he makes the worst raid on our supply that is open to him."""
SCREENED = 0.8
"""The share of the danger to an objective that is gone when the enemy cannot get next to it."""
SHIELDED = 0.8
"""The same for the danger to a stack."""
HELD_UP = 1.5
"""Stopping the enemy where he stands, against our whole army gaining a turn."""
GROUND = 0.3
"""Keeping the enemy from all the ground around an objective, as a share of its points."""
SUPPLIED_GROUND = 0.25
"""Having supply on all the ground around an objective, as a share of its points."""
SUPPLIED_ATTACK = 0.5
"""An attack must promise this many steps of a mean enemy unit."""
UNSUPPLIED_ATTACK = 5.0
"""And this many if it has no Attack Supply."""
