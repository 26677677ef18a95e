"""Files as people save them, read into rows with named cells. Knows no edition or rule."""
