-- Times are seconds since 1970, UTC. People's Discord ids and names are only in players and seats.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    discord_id INTEGER UNIQUE,  -- NULL for the stand-in of a person who was erased
    preferences TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    mode TEXT NOT NULL,
    status TEXT NOT NULL,
    ending TEXT,
    channel_id INTEGER,
    home_id INTEGER,
    message_id INTEGER,
    created_at REAL NOT NULL,
    started_at REAL,
    ended_at REAL,
    revision INTEGER NOT NULL DEFAULT 0,
    steps INTEGER NOT NULL DEFAULT 0,
    config TEXT NOT NULL,
    progress TEXT NOT NULL,
    seed BLOB NOT NULL,
    snapshot BLOB,
    checkpoint BLOB
);
CREATE UNIQUE INDEX games_one_per_channel ON games (channel_id) WHERE status != 'over' AND mode = 'table';
CREATE INDEX games_by_channel ON games (channel_id, id) WHERE mode = 'table';
CREATE INDEX games_open ON games (id) WHERE status != 'over';
CREATE INDEX games_by_server ON games (server_id, status, id);

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    name TEXT NOT NULL,
    airline TEXT,
    details TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, game_id);

CREATE TABLE invites (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;

CREATE TABLE steps (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    agent TEXT NOT NULL,
    turn INTEGER NOT NULL,
    at REAL NOT NULL,
    took REAL,
    action TEXT,
    events TEXT NOT NULL,
    draws TEXT NOT NULL,
    scores TEXT,
    view BLOB,
    PRIMARY KEY (game_id, number)
);

CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    part TEXT NOT NULL,
    rank INTEGER NOT NULL,
    score INTEGER,
    text TEXT NOT NULL,
    stats TEXT NOT NULL
);
CREATE INDEX results_by_game ON results (game_id);
CREATE INDEX results_by_player ON results (player_id, game_id);

-- A lane is a game's id, or minus a player's id for their direct messages.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lane INTEGER NOT NULL,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    created_at REAL NOT NULL,
    post TEXT NOT NULL,
    tried_at REAL,  -- with fingerprint: an attempt to send it that may have succeeded
    fingerprint TEXT
);
CREATE INDEX outbox_by_game ON outbox (game_id);
CREATE INDEX outbox_by_lane ON outbox (lane, id);

CREATE TABLE timers (
    kind TEXT NOT NULL,
    ref INTEGER NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (kind, ref)
) WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (due);
