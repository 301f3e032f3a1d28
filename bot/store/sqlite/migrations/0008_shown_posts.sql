-- The messages that are edited when play outdates them: a game's current board, and its open offers' notices.
CREATE TABLE shown_posts (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    post TEXT NOT NULL,
    PRIMARY KEY (game_id, message_id)
);
