"""Formulas: text that stands for a number."""
