"""The Flask app: HTTP routes, the socket feed and the pages."""
