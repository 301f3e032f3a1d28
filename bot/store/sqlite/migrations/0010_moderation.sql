-- `mark` is a hash of the user's id. It outlives their erasure, which would otherwise lift the ban.
CREATE TABLE bans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    mark TEXT NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    moderator_id INTEGER REFERENCES players ON DELETE SET NULL,
    until REAL,  -- NULL for good
    UNIQUE (server_id, mark)
);

CREATE TABLE moderation_log (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    at REAL NOT NULL,
    measure TEXT NOT NULL,
    moderator_id INTEGER REFERENCES players ON DELETE SET NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    game_id INTEGER,
    seconds INTEGER
);
CREATE INDEX moderation_log_by_server ON moderation_log (server_id, id);

-- `recent` has a character for each of a player's last decisions, the oldest first: 1 in time, 0 missed.
CREATE TABLE reliability (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    recent TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;
