"""What engineers do: assault, build, repair, regauge and rebuild ports."""
