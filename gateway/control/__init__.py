"""The control plane: an HTTP API, and pages for people."""
