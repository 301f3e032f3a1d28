-- Everything here but `voided` can be worked out again from `results`.

-- `kind` is a game's id, or '' for all games; `season` is a quarter such as '2027-Q1', or '' for all time.
CREATE TABLE ratings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    season TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (server_id, kind, season, player_id)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (server_id, kind, season, points DESC, wins DESC, player_id);
CREATE INDEX ratings_by_player ON ratings (player_id);

-- All-time points, in the game's own rating and overall. The key is what rates a game only once.
CREATE TABLE rating_changes (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    before INTEGER NOT NULL,
    after INTEGER NOT NULL,
    overall INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX rating_changes_by_player ON rating_changes (player_id, game_id);

CREATE TABLE voided (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE);

CREATE INDEX games_by_end ON games (server_id, ended_at) WHERE ended_at IS NOT NULL AND mode = 'table';
