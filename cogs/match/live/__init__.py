"""Keeping a match's messages current."""
