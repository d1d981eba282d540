"""A club's records as sheets, holding only what the viewer may see."""
