"""What every feature's commands and screens are built from: the router, ids, components and words."""
