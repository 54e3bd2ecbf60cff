/* Reads a Sokoban level from text and checks its rules: one player, at least one box, and as many
 * goals as boxes. Also the public functions that look at a level's cells. */
#include <string.h>

#include "core/budget_internal.h"
#include "sokoban/level/level.h"
#include "sokoban/level/notation.h"

typedef struct {
    int players, boxes, goals;
    pz_pos second_player;
} piece_counts;

static piece_counts fill_cells(const board_cells *board, pz_sokoban_level *level) {
    uint8_t flags_of[256];
    pz_notation_flags(level->notation, flags_of);
    memset(level->cells, PZ_SOKOBAN_WALL, (size_t)level->frame.size);
    piece_counts found = {0};
    const char *symbol = board->cells;
    for (pz_pos at = {0, 0}; at.row < board->rows; at.row++) {
        for (at.col = 0; at.col < board->cols; at.col++) {
            uint8_t flags = flags_of[(unsigned char)*symbol++];
            level->cells[frame_index(&level->frame, at)] = flags;
            found.boxes += (flags & PZ_SOKOBAN_BOX) != 0;
            found.goals += (flags & PZ_SOKOBAN_GOAL) != 0;
            if (flags & PZ_SOKOBAN_PLAYER) {
                level->player = frame_index(&level->frame, at);
                found.players++;
                found.second_player = found.players == 2 ? at : found.second_player;
            }
        }
    }
    level->box_count = found.boxes;
    return found;
}

static void check_counts(pz_reader *reader, pz_notation notation, const piece_counts *found) {
    const char *player = notation == PZ_NOTATION_HBDW ? "worker" : "player";
    if (found->players == 0) {
        pz_error(reader, "player_count", PZ_NO_CELL,
                 "The level has no %s; it needs exactly one. %s", player,
                 alphabet_of(notation)->help);
    } else if (found->players > 1) {
        pz_error(reader, "player_count", found->second_player,
                 "The level has %d %ss, the second at [%d, %d]; it needs exactly one.",
                 found->players, player, found->second_player.row, found->second_player.col);
    }
    if (found->boxes > PZ_SOKOBAN_MAX_BOXES) {
        pz_limit_error(reader, "The level has %d boxes; the limit is %d.", found->boxes,
                       PZ_SOKOBAN_MAX_BOXES);
    } else if (found->boxes == 0) {
        pz_error(reader, "box_count", PZ_NO_CELL, "The level has no box; it needs at least one.");
    } else if (found->boxes != found->goals) {
        pz_error(reader, "goal_count", PZ_NO_CELL,
                 "The level has %d box%s but %d goal%s; it needs as many boxes as goals.",
                 found->boxes, found->boxes == 1 ? "" : "es", found->goals,
                 found->goals == 1 ? "" : "s");
    } else if (found->boxes > 1 && notation == PZ_NOTATION_PBF) {
        pz_error(reader, "box_count", PZ_NO_CELL,
                 "The level has %d boxes, but pbf notation is for one box: write it in xsb.",
                 found->boxes);
    }
}

/* `row` is off the board, and the player can step towards it from `cell`. */
static bool check_row_beyond(pz_reader *reader, const pz_board_text *text, pz_pos cell, int row) {
    pz_text line = row < cell.row ? text->doubtful_above : text->doubtful_below;
    if (row == cell.row || line.size == 0) {
        return true;
    }
    pz_ambiguous(
        reader, row < cell.row ? "line_above" : "line_below", cell,
        "The line %s the level, %s, may be a blank line, or a row of floor that the player "
        "can reach from [%d, %d]. If it is floor, give legend=%%20:floor; if not, empty it.",
        row < cell.row ? "above" : "below", pz_quote(line).string, cell.row, cell.col);
    return false;
}

/* Follows the player's walks, through boxes too. A cell that a short row leaves out may be wall, or
 * floor whose spaces an editor dropped, so it must be out of reach. Beyond the board's edge there
 * is nothing; reaching that is worth a warning, except in pbf, which has no outer wall by custom.
 */
static bool check_enclosure(pz_reader *reader, pz_arena *arena, const pz_board_text *text,
                            const board_cells *board, pz_sokoban_level *level) {
    pz_pos *stack = PZ_NEW(arena, pz_pos, (size_t)level->frame.size);
    bool *seen = PZ_NEW_ZEROED(arena, bool, (size_t)level->frame.size);
    if (!stack || !seen) {
        return false;
    }
    pz_pos edge = PZ_NO_CELL;
    stack[0] = frame_pos(&level->frame, level->player);
    seen[level->player] = true;
    for (int count = 1; count > 0;) {
        pz_pos cell = stack[--count];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            pz_pos next = neighbour(cell, direction);
            int index = frame_index(&level->frame, next);
            if (!frame_holds(&level->frame, next) || next.row < board->first_row) {
                edge = edge.row < 0 ? cell : edge;
                if (!check_row_beyond(reader, text, cell, next.row)) {
                    return false;
                }
            } else if (next.col >= level->row_lengths[next.row]) {
                pz_refuse_short_row(reader, board, next.row);
                return false;
            } else if (!seen[index] && !(level->cells[index] & PZ_SOKOBAN_WALL)) {
                seen[index] = true;
                stack[count++] = next;
            }
        }
    }
    level->is_enclosed = edge.row < 0 && level->notation != PZ_NOTATION_PBF;
    return edge.row < 0 || level->notation == PZ_NOTATION_PBF ||
           pz_faults_add(reader->budget, &reader->report->warnings, "not_enclosed", edge,
                         "The walls do not enclose the level: the player can reach its edge at "
                         "[%d, %d], and no move leaves the board.",
                         edge.row, edge.col);
}

static const pz_sokoban_level *build_level(pz_reader *reader, pz_arena *arena,
                                           const pz_board_text *text, const board_cells *board,
                                           pz_notation notation) {
    pz_frame frame = frame_around(board->rows, board->cols);
    pz_sokoban_level *level =
        pz_resize(&reader->budget->kept, NULL,
                  sizeof *level + (size_t)board->rows * sizeof(uint16_t) + (size_t)frame.size, 1);
    if (!level) {
        return NULL;
    }
    uint16_t *row_lengths = (uint16_t *)(level + 1);
    *level = (pz_sokoban_level){.frame = frame,
                                .cells = (uint8_t *)(row_lengths + board->rows),
                                .notation = notation,
                                .row_lengths = row_lengths};
    for (int row = 0; row < board->rows; row++) {
        row_lengths[row] =
            (uint16_t)strnlen(board->cells + (ptrdiff_t)row * board->cols, (size_t)board->cols);
    }
    piece_counts found = fill_cells(board, level);
    check_counts(reader, notation, &found);
    return !reader->failed && check_enclosure(reader, arena, text, board, level) ? level : NULL;
}

const pz_sokoban_level *pz_sokoban_read_board(pz_budget *budget, const pz_board_text *board,
                                              pz_notation notation, const pz_read_options *options,
                                              pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    pz_arena scratch = pz_arena_open(budget);
    bool is_notation_given = notation != PZ_NOTATION_DETECT;
    notation = pz_choose_notation(budget, board, notation);
    board_cells cells;
    const pz_sokoban_level *level = NULL;
    if (pz_read_cells(&reader, &scratch, board, alphabet_of(notation), &pz_sokoban_size_limit,
                      &cells)) {
        if (!is_notation_given && !reader.failed) {
            pz_check_run_lengths(&reader, board->rows);
        }
        level =
            pz_spend(budget, 1) ? build_level(&reader, &scratch, board, &cells, notation) : NULL;
    }
    pz_arena_close(&scratch);
    return level;
}

bool pz_sokoban_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    return pz_find_drawn_boards(budget, text, pz_sokoban_alphabets, NOTATION_COUNT, collection);
}

const pz_sokoban_level *pz_sokoban_read(pz_budget *budget, pz_text text, pz_notation notation,
                                        const pz_read_options *options, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    pz_board_text board;
    if (!pz_find_and_pick(&reader, text, pz_sokoban_find, &board)) {
        return NULL;
    }
    return pz_sokoban_read_board(budget, &board, notation, options, report);
}

unsigned pz_sokoban_cell(const pz_sokoban_level *level, pz_pos cell) {
    return frame_holds(&level->frame, cell) ? level->cells[frame_index(&level->frame, cell)]
                                            : PZ_SOKOBAN_WALL;
}

pz_pos pz_sokoban_size(const pz_sokoban_level *level) {
    return (pz_pos){level->frame.rows, level->frame.cols};
}

pz_pos pz_sokoban_player(const pz_sokoban_level *level) {
    return frame_pos(&level->frame, level->player);
}

int pz_sokoban_row_length(const pz_sokoban_level *level, int row) {
    return row >= 0 && row < level->frame.rows ? level->row_lengths[row] : 0;
}

pz_notation pz_sokoban_notation(const pz_sokoban_level *level) {
    return level->notation;
}
