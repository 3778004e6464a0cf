"""How Machines Learn."""
