-- What a player is to be told, apart from a decision that waits. Each row has a timer.
CREATE TABLE news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    topic TEXT NOT NULL,
    item TEXT NOT NULL,
    UNIQUE (player_id, game_id, topic)
);
CREATE INDEX news_by_game ON news (game_id);

-- What Discord last said of a ranked player. `name` is NULL for one who has left the server.
CREATE TABLE members (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT,
    checked_at REAL NOT NULL,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;

-- A hash for each user who tried a daily deal and then erased their data. It is deleted when the deal closes.
CREATE TABLE spent_tries (
    deal_id INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    mark TEXT NOT NULL,
    PRIMARY KEY (deal_id, mark)
) WITHOUT ROWID;
