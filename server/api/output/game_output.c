/* Writes moves and positions. */
#include "api/output/game_output.h"

#include "json/writer.h"

void write_move(buffer *out, const char *key, const call *c, pz_move move) {
    pz_move_form form = c->game->game.rules->move_form;
    if (form == PZ_LETTER_MOVES) {
        json_add_text(out, key, (pz_text){&move.letter, 1});
    } else if (form == PZ_NUMBER_MOVES) {
        json_add_int(out, key, move.cell.col);
    } else {
        json_add_raw(out, key, "[");
        json_add_int(out, NULL, move.cell.row);
        json_add_int(out, NULL, move.cell.col);
        put_char(out, ']');
    }
}

void put_move(buffer *out, const call *c, pz_move move, size_t index) {
    put(out, index > 0 && !move.letter ? " " : "");
    put(out, pz_write_move(&c->game->game, move).string);
}

void write_skipped(buffer *out, const call *c) {
    if (c->game->on_illegal == PZ_SKIP_ILLEGAL) {
        json_add_raw(out, "skipped", "[");
        for (size_t i = 0; i < c->game->played.skipped_count; i++) {
            json_add_int(out, NULL, (int64_t)c->game->played.skipped[i]);
        }
        put_char(out, ']');
    }
}

void write_position(buffer *out, call *c, const void *puzzle) {
    const user_game *own = c->game;
    const char *text = own->game.rules->write_position(c->budget, &own->game, own->played.position);
    if (!text) {
        out->failed = true;
        return;
    }
    json_add_raw(out, "position", "{");
    if (c->puzzle->write_position) {
        c->puzzle->write_position(out, puzzle, own, text);
    } else {
        json_add_string(out, "text", text);
    }
    put_char(out, '}');
}
