"""Translations: reading `.po` files, and looking texts up in them."""
