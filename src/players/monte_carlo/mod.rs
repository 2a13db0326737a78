//! Players that judge a move by playing games out at random.
