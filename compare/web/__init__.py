"""The local web page: a server over the Python API, and the static files that call it."""
