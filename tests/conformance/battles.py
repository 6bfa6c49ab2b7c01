"""What the tests of the bundled battles and of the campaign share."""


def least_to_win(victory):
    return min(level.at_least for level in victory.levels if level.side == "axis")
