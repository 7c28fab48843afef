"""Plans and events in words, for the window, the terminal and reports alike."""
