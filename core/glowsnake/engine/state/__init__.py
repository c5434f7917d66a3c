"""The parts that a `World` consists of."""
