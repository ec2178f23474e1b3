"""Matches in play, saved whole after every move."""
