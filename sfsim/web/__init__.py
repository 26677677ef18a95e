"""`sfsim play`: a local server, and the page that it serves. The rules stay in the engine."""
