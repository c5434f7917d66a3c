"""The parts that screens are built from, and the layouts that place them."""
