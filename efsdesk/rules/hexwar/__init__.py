"""What the two hex games share. Rulesets never import each other."""
