-- Gloomhaven Secretariat's monsters and decks, kept for later tables.
CREATE TABLE monster_files (
    edition TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (edition, kind, name)
);
