"""How far the effects can be trusted."""
