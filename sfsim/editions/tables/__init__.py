"""Reading a board from tables as people save them: the one reader behind imports and folders."""
