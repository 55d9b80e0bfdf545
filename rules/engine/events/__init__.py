"""An event of any game, as its file has it: standings and Swiss pairing."""
