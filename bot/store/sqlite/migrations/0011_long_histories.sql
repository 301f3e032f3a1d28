-- What keeps a long history small, and its costs level.

-- A finished game's steps, in the form that `queries/packing.py` describes.
CREATE TABLE packed_logs (game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, log BLOB NOT NULL);

-- Games that have already ended are packed once the bot is running.
INSERT INTO timers SELECT 'backlog', id + 1, 0 FROM games WHERE status = 'over' ORDER BY id DESC LIMIT 1;

-- Every erasure writes the names afresh, which is quick only in a table with no other index.
CREATE TABLE seat_names (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    airline TEXT,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO seat_names SELECT game_id, seat, name, airline FROM seats;

CREATE TABLE nameless_seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO nameless_seats SELECT game_id, seat, player_id, details FROM seats;
DROP TABLE seats;
ALTER TABLE nameless_seats RENAME TO seats;
CREATE INDEX seats_by_player ON seats (player_id, game_id);

-- Who takes over a player's results in each server, while an erasure is under way.
CREATE TABLE stand_ins (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    stand_in_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;

-- The rest are the running totals of `queries/profiles.py`.
CREATE TABLE tallies (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, kind)
) WITHOUT ROWID;
INSERT INTO tallies SELECT player_id, server_id, kind, count(*), sum(won) FROM (
    SELECT player_id, server_id, kind, min(rank = 1 AND part != 'left') AS won
    FROM results JOIN games ON id = game_id
    WHERE +player_id IS NOT NULL AND id NOT IN voided AND mode = 'table' GROUP BY game_id, player_id)
GROUP BY 1, 2, 3;

-- The players are not foreign keys, or deleting one would read the whole table.
CREATE TABLE rivalries (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    rival_id INTEGER NOT NULL,
    ahead INTEGER NOT NULL,
    level INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id, rival_id)
) WITHOUT ROWID;
INSERT INTO rivalries SELECT server_id, own.player_id, theirs.player_id,
    sum(own.rank < theirs.rank), sum(own.rank = theirs.rank), sum(own.rank > theirs.rank)
FROM (SELECT server_id, game_id, player_id, max(rank) AS rank FROM results JOIN games ON id = game_id
    WHERE +player_id IS NOT NULL AND id NOT IN voided GROUP BY game_id, player_id) AS own
JOIN results AS theirs ON theirs.game_id = own.game_id AND theirs.player_id != own.player_id
WHERE theirs.part != 'substitute' OR NOT EXISTS (
    SELECT 1 FROM results WHERE game_id = own.game_id AND player_id = theirs.player_id AND rank > theirs.rank)
GROUP BY 1, 2, 3;

CREATE TABLE extremes (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    statistic TEXT NOT NULL,
    least INTEGER NOT NULL,
    most INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, kind, statistic)
) WITHOUT ROWID;
INSERT INTO extremes SELECT player_id, server_id, kind, key, min(value), max(value)
FROM results JOIN games ON games.id = game_id, json_each(iif(json_valid(stats), stats, '{}'))
WHERE +player_id IS NOT NULL AND games.id NOT IN voided GROUP BY 1, 2, 3, 4;

-- `points` is a JSON list of the overall rating after each rated game.
CREATE TABLE rating_histories (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    points TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;
INSERT INTO rating_histories SELECT player_id, server_id, json_group_array(overall) FROM (
    SELECT player_id, server_id, overall FROM rating_changes JOIN games ON id = game_id
    ORDER BY player_id, server_id, ended_at, id)
GROUP BY 1, 2;
