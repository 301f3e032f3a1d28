-- Each season of a league is a row. `state` has the terms, the dates and the tables, and names nobody.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX tournaments_by_server ON tournaments (server_id, id);

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    name TEXT NOT NULL,
    champion INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, number),
    UNIQUE (player_id, tournament_id, number)  -- The index by player, in the form that `scrubbing.py` wants.
) WITHOUT ROWID;

ALTER TABLE moderation_log ADD COLUMN tournament TEXT;
