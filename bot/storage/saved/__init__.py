"""Values in play, such as matches, saved whole after every change."""
