/* Reads the letters of a solution as people save them: with line breaks, and with run lengths or
 * numbered steps. move_words.c has first turned its directions into letters. */
#include <string.h>

#include "core/budget_internal.h"
#include "text/lines.h"
#include "text/move_words.h"
#include "text/solution_lines.h"

enum { MAX_GROUP_DEPTH = 16 };

/* An open bracket: where its letters start, and how often they are to stand. */
typedef struct {
    size_t start, count;
} group;

typedef struct {
    pz_reader reader;
    bool has_numbers; /* as in the vocabulary */
    PZ_ARRAY(char) letters;
    group groups[MAX_GROUP_DEPTH];
    size_t depth;
    size_t count; /* the run length that has been read for what comes next; 0 for none */
} moves_reader;

/* Repeats the letters from `start` on, so that they are there `count` times. */
static bool repeat(moves_reader *r, size_t start, size_t count) {
    size_t size = r->letters.count - start;
    if (size > 0 && count > (PZ_MAX_MOVES - start) / size) {
        pz_limit_error(&r->reader, "There are at least %zu moves; the limit is %d.",
                       start + size * count, PZ_MAX_MOVES);
        return false;
    }
    if (!PZ_RESERVE(&r->reader.budget->kept, &r->letters, size * count)) {
        return false;
    }
    for (size_t done = size; done < size * count; done *= 2) {
        char *first = r->letters.items + start;
        memcpy(first + done, first, done < size * count - done ? done : size * count - done);
    }
    r->letters.count = start + size * count;
    return pz_spend(r->reader.budget, 2 + size * count / 16);
}

static bool refuse(moves_reader *r, const char *fault) {
    pz_error(&r->reader, "run_length", PZ_NO_CELL, "After move %zu there is %s.", r->letters.count,
             fault);
    return false;
}

static bool refuse_count(moves_reader *r) {
    pz_error(
        &r->reader, "run_length", PZ_NO_CELL,
        "\"%zu\" is not a move, and has nothing to repeat. A count goes before its move, as in 2r.",
        r->count);
    return false;
}

static bool refuse_numbered_piece(moves_reader *r) {
    pz_error(&r->reader, "run_length", PZ_NO_CELL,
             "\"%zu\" and a direction is not a move: the number may be a count, or the piece that "
             "moves. Send numbers alone or directions alone, with any counts as in 2r.",
             r->count);
    return false;
}

static bool read_character(moves_reader *r, char c) {
    size_t count = r->count ? r->count : 1;
    if (is_digit(c)) {
        r->count = r->count > PZ_MAX_MOVES ? r->count : r->count * 10 + (size_t)(c - '0');
        return r->count > 0 || refuse(r, "a count of 0");
    }
    if (c == ')') {
        if (r->count || r->depth == 0) {
            return r->count ? refuse_count(r) : refuse(r, "a ')' that closes nothing");
        }
        r->depth--;
        return repeat(r, r->groups[r->depth].start, r->groups[r->depth].count);
    }
    r->count = 0;
    if (c == '(') {
        if (r->depth == MAX_GROUP_DEPTH) {
            return refuse(r, "a group nested over 16 deep");
        }
        r->groups[r->depth++] = (group){r->letters.count, count};
        return true;
    }
    if (!is_letter(c)) {
        return refuse(r, "a number that neither counts moves nor numbers a step");
    }
    return PZ_APPEND(&r->reader.budget->kept, &r->letters, c) &&
           repeat(r, r->letters.count - 1, count);
}

static bool read_moves(moves_reader *r, pz_text text) {
    for (size_t i = 0; i < text.size; i++) {
        char c = text.bytes[i];
        bool follows_count_and_blank = r->count && i > 0 && is_blank(text.bytes[i - 1]);
        if (follows_count_and_blank && is_digit(c)) {
            return refuse(r, "a number after a number. Leave out any numbers of steps");
        }
        if (follows_count_and_blank && r->has_numbers && is_letter(c)) {
            return refuse_numbered_piece(r);
        }
        if (!pz_spend(r->reader.budget, 1) || (!is_white_space(c) && !read_character(r, c))) {
            return false;
        }
    }
    return true;
}

/* A number and the text up to the next one, seen as a step of a numbered list. */
typedef struct {
    pz_text text, moves;
    size_t number;
    bool has_mark;  /* as in "1. R" or "1) R" */
    bool has_gap;   /* as in "1 R" */
    bool ends_line; /* a line break comes after its moves */
} step;

static step take_step(pz_text *rest) {
    const char *start = rest->bytes;
    step s = {.number = pz_take_digits(rest, PZ_MAX_MOVES + 1)};
    s.has_mark = rest->size > 0 && is_one_of(rest->bytes[0], ".):,;");
    pz_text after = text_after(*rest, s.has_mark);
    after.size = span_before(after, is_digit);
    *rest = text_between(text_end(after), text_end(*rest));
    s.moves = first_bytes(after, after.size - span_at_end(after, is_white_space));
    s.has_gap = s.moves.size > 0 && is_white_space(s.moves.bytes[0]);
    pz_text gap = text_after(after, s.moves.size);
    s.ends_line = rest->size == 0 || text_holds(gap, '\n') || text_holds(gap, '\r');
    s.text = text_between(start, text_end(s.moves));
    return s;
}

/* Whether the text starts as a numbered list does, and as run lengths seldom do. */
static bool may_be_numbered(pz_text text) {
    if (text.size == 0 || !is_digit(text.bytes[0])) {
        return false;
    }
    step first = take_step(&text);
    return first.has_mark || (first.moves.size > 0 && (first.has_gap || first.ends_line) &&
                              take_step(&text).number == first.number + 1);
}

/* The numbers must count from 0 or 1, and each must have a mark, or a gap and a line to itself. */
static bool read_numbered_steps(moves_reader *r, pz_text text) {
    size_t expected = take_step(&(pz_text){text.bytes, text.size}).number > 0;
    for (; text.size > 0; expected++) {
        step s = take_step(&text);
        if (s.number != expected || s.moves.size == 0 ||
            !(s.has_mark || (s.has_gap && s.ends_line))) {
            pz_error(&r->reader, "numbered_steps", PZ_NO_CELL,
                     "The number in %s may number a step, or be a run length. Number the steps "
                     "from 1 as in \"1. R 2. U\", or write run lengths on one line with no blanks, "
                     "as in \"1R2U\".",
                     pz_quote(s.text).string);
            return false;
        }
        if (!read_moves(r, s.moves) || !pz_spend(r->reader.budget, steps_for(s.text))) {
            return false;
        }
    }
    return true;
}

static bool is_in_jump(char c) {
    return is_in_moves(c) & (c != ']');
}

/* Such a game starts with its first jump, which may be empty, and goes on after it. */
static bool is_played_backwards(pz_text text) {
    if (!skip_prefix(&text, "[")) {
        return false;
    }
    text = text_after(text, span_at_start(text, is_in_jump));
    return skip_prefix(&text, "]") && span_at_start(text, is_move_separator) < text.size;
}

static pz_text without_white_space(pz_text text) {
    text = text_after(text, span_at_start(text, is_white_space));
    return first_bytes(text, text.size - span_at_end(text, is_white_space));
}

char *pz_read_letters(pz_budget *budget, pz_text text, pz_move_vocabulary vocabulary,
                      pz_report *report) {
    moves_reader r = {.reader = pz_reader_open(budget, NULL, report),
                      .has_numbers = vocabulary.has_numbers};
    if (!pz_text_tidy(budget, &text)) {
        return NULL;
    }
    text = without_white_space(text);
    if (is_played_backwards(text)) {
        pz_error(&r.reader, "reverse_game", PZ_NO_CELL,
                 "%s starts with a jump in [ ], as a game does that was played backwards from the "
                 "goals. Send forward moves, without brackets.",
                 pz_quote(text).string);
        return NULL;
    }
    if (!pz_spell_as_letters(&r.reader, vocabulary, &text)) {
        return NULL;
    }
    text = without_white_space(text);
    if (!(may_be_numbered(text) ? read_numbered_steps(&r, text) : read_moves(&r, text))) {
        return NULL;
    }
    if (r.count) {
        refuse_count(&r);
        return NULL;
    }
    if (r.depth) {
        refuse(&r, "a '(' that is still open");
        return NULL;
    }
    return PZ_APPEND(&budget->kept, &r.letters, '\0') ? r.letters.items : NULL;
}

const char *pz_moves_read(pz_budget *budget, pz_text text, pz_report *report) {
    return pz_read_letters(budget, text, (pz_move_vocabulary){0}, report);
}
