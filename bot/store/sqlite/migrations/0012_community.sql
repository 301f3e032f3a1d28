ALTER TABLE servers ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;

-- What a server's feed has said, so that it says each thing once.
CREATE TABLE feeds (
    server_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    called_at REAL NOT NULL,
    day TEXT NOT NULL,
    season TEXT NOT NULL
);

-- What a player asked to be told of in a server, and in which channel they asked.
CREATE TABLE subscriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    topic TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    UNIQUE (server_id, topic, player_id)
);
CREATE INDEX subscriptions_by_player ON subscriptions (player_id);

-- Whom a player is never to be matched with, in any server.
CREATE TABLE avoids (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    avoided_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (player_id, avoided_id)
) WITHOUT ROWID;
CREATE INDEX avoids_by_avoided ON avoids (avoided_id);
