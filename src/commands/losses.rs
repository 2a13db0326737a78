//! Where in its games a player loses its discs.
