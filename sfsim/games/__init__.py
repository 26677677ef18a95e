"""One small interface to every game, so that nothing from `runs` on knows which it plays."""
