"""What a screen shows: cards, badges, previews and maps."""
