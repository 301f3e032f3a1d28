-- A new board replaces the one on show.
CREATE UNIQUE INDEX shown_board ON shown_posts (game_id) WHERE kind = 'turn';
