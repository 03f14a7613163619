"""Each module here has one Flask `blueprint`, which the app factory registers."""
