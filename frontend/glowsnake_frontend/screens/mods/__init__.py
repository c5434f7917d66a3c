"""The screens that switch, send, receive and change the player's mods."""
