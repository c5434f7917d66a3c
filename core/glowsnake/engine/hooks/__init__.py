"""Calling mods' code: dispatch, the guard, and who is to blame."""
