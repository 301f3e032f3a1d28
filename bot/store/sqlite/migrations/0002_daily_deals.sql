-- `day` is the date in the server's time zone. A deal's closing time is settled when it is first dealt.
CREATE TABLE daily_deals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    day TEXT NOT NULL,
    closes_at REAL NOT NULL,
    seed BLOB NOT NULL,
    UNIQUE (server_id, kind, day)
);

CREATE TABLE daily_tries (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    deal_id INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    UNIQUE (deal_id, player_id)
);
CREATE INDEX daily_tries_by_player ON daily_tries (player_id);
