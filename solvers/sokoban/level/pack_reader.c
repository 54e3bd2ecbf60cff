/* Divides a .sok file among its levels, and collects the solutions that are stored after each.
 *
 * In that format a level is an optional title line, the rows, notes such as "Author: ...", and any
 * number of solutions, each an optional heading followed by lines of moves. */
#include "core/budget_internal.h"
#include "puzzled/sokoban.h"
#include "puzzled/sokoban_pack.h"
#include "text/boards/board_text.h"
#include "text/solution_lines.h"

/* With no heading, a line of moves must be this long or have a capital, so that "dull" is a word.
 */
enum { SHORTEST_PLAIN_SOLUTION = 8 };

typedef PZ_ARRAY(pz_text) text_list;

static pz_text content_of(pz_text line) {
    return trim(unquote(line));
}

static bool lies_in(pz_text part, pz_text whole) {
    return part.size > 0 && part.bytes >= whole.bytes && part.bytes < text_end(whole);
}

/* Returns where a level's own text starts. `gap` is the text between the rows of the level before
 * and its own. If its title or size is in the gap's last paragraph, the level starts with that
 * paragraph, or with just that line when the paragraph also holds the notes of the level before. */
static const char *start_of_level(pz_budget *budget, pz_text gap, const pz_board_text *board,
                                  bool is_first) {
    const char *paragraph = NULL;
    const char *title_line = NULL;
    bool follows_blank = false;
    pz_text line;
    for (pz_text rest = gap;
         !follows_blank && pz_previous_line(&rest, &line) && pz_spend(budget, steps_for(line));) {
        bool is_end_of_rows = !is_first && line.bytes == gap.bytes;
        if (content_of(line).size == 0) {
            follows_blank = paragraph && !is_end_of_rows;
            continue;
        }
        paragraph = line.bytes;
        if (lies_in(board->title, line) ||
            (board->has_size && pz_line_of_numbers(line, (int[2]){0}, 2))) {
            title_line = line.bytes;
        }
    }
    if (!title_line) {
        return board->rows.bytes;
    }
    return follows_blank || is_first ? paragraph : title_line;
}

static bool may_be_solution_without_heading(pz_text line) {
    bool has_capital = false;
    for (size_t i = 0; i < line.size && i < SHORTEST_PLAIN_SOLUTION; i++) {
        has_capital = has_capital || to_lower(line.bytes[i]) != line.bytes[i];
    }
    return line.size >= SHORTEST_PLAIN_SOLUTION || has_capital;
}

/* A game that is played backwards has its jumps between [ and ]. One that is still being played has
 * a *, though a solution may keep that too. */
static bool is_saved_game(pz_text moves, bool has_solution_heading) {
    return text_holds(moves, '[') || (!has_solution_heading && text_holds(moves, '*'));
}

/* The moves on a heading's own line, as in "Solution: rrDD"; else an empty text. */
static pz_text moves_after_colon(pz_text heading) {
    const char *colon = memchr(heading.bytes, ':', heading.size);
    pz_text value = colon ? trim(text_between(colon + 1, text_end(heading))) : (pz_text){0};
    bool is_about_solution = colon && (starts_with_word(heading, "solution name") ||
                                       starts_with_word(heading, "solution comment"));
    return !is_about_solution && is_line_of_moves(value) ? value : (pz_text){0};
}

/* Takes the further lines of moves off `rest`, and joins them to `moves`. Lines quoted in an e-mail
 * are copied without their marks. */
static bool take_more_moves(pz_budget *budget, pz_text *rest, pz_text *moves) {
    pz_text line;
    for (pz_text after = *rest; pz_next_line(&after, &line) && is_line_of_moves(content_of(line));
         *rest = after) {
        *moves = text_between(moves->bytes, text_end(content_of(line)));
        if (!pz_spend(budget, steps_for(line))) {
            return false;
        }
    }
    if (!text_holds(*moves, '>')) {
        return true;
    }
    char *copy = PZ_NEW(&budget->kept, char, moves->size);
    for (size_t i = 0; copy && i < moves->size; i++) {
        copy[i] = (char)(moves->bytes[i] == '>' ? ' ' : moves->bytes[i]);
    }
    moves->bytes = copy;
    return copy != NULL;
}

/* The lines of moves at the end of `notes`. */
static pz_text last_moves_in(pz_budget *budget, pz_text notes) {
    pz_text moves = {text_end(notes), 0};
    for (pz_text line; pz_previous_line(&notes, &line) && is_line_of_moves(trim(line)) &&
                       pz_spend(budget, steps_for(line));) {
        moves = text_between(line.bytes, text_end(moves));
    }
    return moves;
}

/* A solution with no heading stands where the next level's title would. "DRRR" may be either, and
 * is the solution if it solves the level above. */
static bool title_is_solution(pz_budget *budget, const pz_board_text *above, pz_text gap,
                              pz_text title) {
    if (!lies_in(title, gap) || !is_line_of_moves(title)) {
        return false;
    }
    pz_text moves = last_moves_in(budget, text_between(gap.bytes, text_end(title)));
    const char *letters = moves.size ? pz_moves_read(budget, moves, &(pz_report){0}) : NULL;
    const pz_sokoban_level *level =
        letters ? pz_sokoban_read_board(budget, above, PZ_NOTATION_DETECT, NULL, &(pz_report){0})
                : NULL;
    bool solves = level && pz_sokoban_replay(budget, level, letters).solved;
    pz_budget_release(budget, (void *)letters);
    pz_budget_release(budget, (void *)level);
    return solves;
}

static bool collect_solutions(pz_budget *budget, pz_text notes, text_list *solutions) {
    pz_text heading = {0}; /* the last line that was not blank */
    for (pz_text line; pz_next_line(&notes, &line);) {
        if (!pz_spend(budget, steps_for(line))) {
            return false;
        }
        line = content_of(line);
        pz_text moves = is_solution_heading(line) ? moves_after_colon(line) : (pz_text){0};
        bool is_solution = moves.size > 0;
        if (is_line_of_moves(line)) {
            moves = line;
            is_solution = is_solution_heading(heading) || (!is_saved_game_heading(heading) &&
                                                           may_be_solution_without_heading(line));
        }
        if (moves.size > 0 && !take_more_moves(budget, &notes, &moves)) {
            return false;
        }
        bool has_heading = is_solution_heading(line) || is_solution_heading(heading);
        if (is_solution && !is_saved_game(moves, has_heading) &&
            !PZ_APPEND(&budget->kept, solutions, moves)) {
            return false;
        }
        heading = line.size > 0 ? line : heading;
    }
    return true;
}

bool pz_sokoban_find_pack(pz_budget *budget, pz_text text, pz_sokoban_pack *pack) {
    pz_collection found = {0};
    if (!pz_text_tidy(budget, &text) || !pz_sokoban_find(budget, text, &found)) {
        return false;
    }
    pz_sokoban_pack_entry *entries = PZ_NEW(&budget->kept, pz_sokoban_pack_entry, found.count + 1);
    if (!entries) {
        return false;
    }
    /* From the last level to the first, since each ends where the next starts. */
    pz_text rest = text;
    for (size_t i = found.count; i-- > 0;) {
        pz_board_text *board = &found.boards[i];
        pz_text gap = text_between(i ? text_end(board[-1].rows) : text.bytes, board->rows.bytes);
        if (i > 0 && title_is_solution(budget, board - 1, gap, board->title)) {
            board->title = (pz_text){0};
        }
        const char *start = start_of_level(budget, gap, board, i == 0);
        text_list solutions = {0};
        if (!collect_solutions(budget, text_between(text_end(board->rows), text_end(rest)),
                               &solutions)) {
            return false;
        }
        entries[i] = (pz_sokoban_pack_entry){text_between(start, text_end(rest)), solutions.items,
                                             solutions.count};
        rest = text_between(text.bytes, start);
    }
    *pack = (pz_sokoban_pack){rest, found, entries};
    return pz_spend(budget, 1);
}
