"""Capital Combat: a tabletop space battle played by two D6 house rules."""
