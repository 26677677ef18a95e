"""One network of links for a seat's tickets, and the choices that follow from it."""
