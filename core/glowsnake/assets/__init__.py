"""Checking a mod's pictures and sounds, and converting them for a frontend."""
