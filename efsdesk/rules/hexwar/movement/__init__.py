"""Moving on a hex map: a `Way` prices steps, a `Mover` meets the enemy, a `Router` searches, a `Reach` lights."""
