"""The web server: pages, sockets, live tables and their store."""
