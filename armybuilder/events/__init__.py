"""Events of any game, from sign-up to standings."""
