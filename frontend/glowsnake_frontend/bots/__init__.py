"""Battlesnake's HTTP API, both ways: a bot in a seat of ours, and an AI of ours as a bot."""
