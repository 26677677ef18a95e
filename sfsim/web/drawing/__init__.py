"""Where the page draws each place, space, name and shore. Lengths are pixels, with y down."""
