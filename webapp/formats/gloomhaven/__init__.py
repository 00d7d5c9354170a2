"""Virtual Gloomhaven Board's scenarios and Gloomhaven Secretariat's monsters. See docs/gloomhaven.md."""
