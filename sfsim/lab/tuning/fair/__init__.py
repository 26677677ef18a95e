"""One variant that is fair at every player count. `search.search_fair` is the way in."""
