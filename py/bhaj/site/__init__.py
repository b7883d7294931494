"""Builds and serves the site. Runs on the host only."""
