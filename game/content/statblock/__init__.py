"""Reading a ship's stat block, as the books print it and as wikis mistype it."""
