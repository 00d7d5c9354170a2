"""Hexplain. The modules here are internal; docs/compatibility.md lists what is public."""
