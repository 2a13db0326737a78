//! A player joined to a whole game, for a real board.
