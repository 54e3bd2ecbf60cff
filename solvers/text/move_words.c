/* Reads directions a word at a time. A word is the name of a direction, or else a run of letters
 * that are all moves. Anything else is refused, so that no answer is dug out of prose. */
#include "text/move_words.h"

#include "core/budget_internal.h"
#include "text/lines.h"

enum { LONGEST_NAME = 10 };

typedef struct {
    const char *name;
    char letter;
} spelling;

static const spelling NAMES[] = {{"up", 'u'},    {"down", 'd'},  {"left", 'l'},
                                 {"right", 'r'}, {"north", 'u'}, {"south", 'd'},
                                 {"west", 'l'},  {"east", 'r'},  {0}};

static const spelling ARROWS[] = {
    {"↑", 'u'}, {"↓", 'd'}, {"←", 'l'}, {"→", 'r'}, {"⬆", 'u'}, {"⬇", 'd'}, {"⬅", 'l'}, {"➡", 'r'},
    {"^", 'u'}, {"<", 'l'}, {">", 'r'}, {"↖", 'y'}, {"↗", 'o'}, {"↙", 'b'}, {"↘", 'm'}, {0}};

#define EMOJI_STYLE "\xEF\xB8\x8F"

/* Two kinds that could change each other's meaning may not be mixed: an arrow between words may
 * only join them, and S and W beside a D may be keys. */
typedef enum { NAME, LURD, COMPASS, ARROW, KINDS } word_kind;

typedef struct {
    pz_reader *reader;
    pz_move_vocabulary vocabulary;
    pz_text whole, rest;
    char *out;
    bool has_seen[KINDS];
    bool has_seen_run;        /* of three letters or more */
    bool has_seen_small_name; /* one that is not all in capitals */
    pz_text shot;             /* the word "shoot", until its direction has come */
    pz_text lone_move;        /* the last word that was one move with no count */
    bool starts_with_number;
    int open_brackets;
} speller;

bool pz_refuse_word(pz_reader *reader, pz_text rest, const char *moves) {
    pz_text word = first_bytes(rest, sizeof(pz_quotation));
    size_t size = 1;
    while (size < word.size && !is_white_space(word.bytes[size]) &&
           !is_one_of(word.bytes[size], ",;:'\"]")) {
        size++;
    }
    pz_error(reader, "not_a_move", PZ_NO_CELL, "%s is not a move. %s",
             pz_quote(first_bytes(word, size)).string, moves);
    return false;
}

bool pz_skip_long_separator(pz_text *text) {
    static const char *const SEPARATORS[] = {"->", "•", "“", "”", "‘", "’"};
    for (size_t i = 0; i < sizeof SEPARATORS / sizeof *SEPARATORS; i++) {
        if (skip_prefix(text, SEPARATORS[i])) {
            return true;
        }
    }
    return false;
}

static bool refuse(speller *s, pz_text rest) {
    size_t before = span_at_end(text_between(s->whole.bytes, rest.bytes), is_letter);
    rest = text_between(rest.bytes - (before == 1), text_end(rest)); /* all of "N/A" */
    return pz_refuse_word(
        s->reader, rest,
        s->vocabulary.has_action
            ? "Send only the moves, as letters (l, u, r, d, x), as words (up, north, action) or as "
              "arrows."
            : "Send only the moves, as letters (l, u, r, d), as words (up, north) or as arrows.");
}

static bool note_kind(speller *s, word_kind kind) {
    const bool *seen = s->has_seen;
    s->has_seen[kind] = true;
    if (seen[ARROW] && (seen[NAME] || seen[LURD] || seen[COMPASS])) {
        return pz_refuse_word(s->reader, s->rest, "Use arrows or words, but not both.");
    }
    return !(seen[LURD] && seen[COMPASS]) ||
           pz_refuse_word(s->reader, s->rest,
                          "Use the letters l, u, r and d, or n, s, e and w, but not both.");
}

static void put_move(speller *s, char letter) {
    *s->out++ = (char)(s->shot.size ? to_upper(letter) : letter);
    s->shot.size = 0;
}

static bool follows_number(const speller *s) {
    return s->rest.bytes > s->whole.bytes && is_digit(s->rest.bytes[-1]);
}

/* Puts the move for which the next `size` bytes stand. */
static bool take_move(speller *s, word_kind kind, size_t size, char letter) {
    bool may_stand = note_kind(s, kind);
    if (!follows_number(s)) {
        s->lone_move = first_bytes(s->rest, size);
    } else if (s->vocabulary.has_numbers) {
        *s->out++ = ' '; /* "5up" is no plainer than "5 up" */
    }
    put_move(s, letter);
    s->rest = text_after(s->rest, size);
    return may_stand;
}

/* The letter of LURD for a point of the compass, in the same case; 0 for any other character. */
static char from_compass(char c) {
    static const char COMPASS_LETTERS[] = "nsewNSEW";
    return (char)(is_one_of(c, COMPASS_LETTERS)
                      ? "udrlUDRL"[strchr(COMPASS_LETTERS, c) - COMPASS_LETTERS]
                      : 0);
}

static bool is_lurd(char c) {
    char letter = (char)(c | 0x20);
    return (letter == 'l') + (letter == 'u') + (letter == 'r') + (letter == 'd');
}

/* The letter of the diagonal between two directions; 0 if there is none. */
static char diagonal_of(char first, char second) {
    static const char *const PAIRS[] = {"ul", "ur", "dl", "dr"};
    for (size_t i = 0; i < 4; i++) {
        if (is_one_of(to_lower(first), PAIRS[i]) && is_one_of(to_lower(second), PAIRS[i]) &&
            to_lower(first) != to_lower(second)) {
            return PZ_DIAGONAL_LETTERS[i];
        }
    }
    return 0;
}

/* Takes the name of a direction off a text, and returns its letter; 0 if there is none. */
static char take_name(pz_text *text) {
    for (const spelling *known = NAMES; known->name; known++) {
        if (starts_with_word(*text, known->name)) {
            *text = text_after(*text, strlen(known->name));
            return known->letter;
        }
    }
    return 0;
}

static bool starts_with_letter(pz_text text) {
    return text.size > 0 && is_letter(text.bytes[0]);
}

/* The diagonal that is named by `first` and what follows it, as in "north-east"; else 0. */
static char take_diagonal(char first, pz_text *after) {
    pz_text rest = *after;
    (void)(skip_prefix(&rest, "-") || skip_prefix(&rest, "_"));
    char diagonal = diagonal_of(first, take_name(&rest));
    if (!diagonal || starts_with_letter(rest)) {
        return 0;
    }
    *after = rest;
    return diagonal;
}

/* In a game with shots, a name is a step. One in capitals after one that is not is a shot. */
static char in_case_of(speller *s, pz_text name, char letter) {
    bool is_in_capitals = name.bytes[1] == to_upper(name.bytes[1]);
    s->has_seen_small_name |= !is_in_capitals;
    bool is_shot = s->vocabulary.has_shots && is_in_capitals && s->has_seen_small_name;
    return (char)(is_shot ? to_upper(letter) : letter);
}

/* The diagonal for which a word of two letters stands, such as "NE"; else 0. */
static char abbreviated_diagonal(const speller *s, pz_text word) {
    bool is_counted = (word.bytes > s->whole.bytes && is_one_of(word.bytes[-1], "(0123456789")) ||
                      (s->rest.size > 2 && is_one_of(word.bytes[2], "(0123456789"));
    if (!s->vocabulary.has_diagonals || word.size != 2 || s->has_seen_run || is_counted) {
        return 0;
    }
    char point = diagonal_of(from_compass(word.bytes[0]), from_compass(word.bytes[1]));
    return (char)(point || s->whole.size == 2 ? point : diagonal_of(word.bytes[0], word.bytes[1]));
}

static bool take_letters(speller *s) {
    pz_text word = s->rest;
    size_t size = 0;
    bool has_kind[KINDS] = {0};
    for (; size < word.size && is_letter(word.bytes[size]); size++) {
        char letter = word.bytes[size];
        if (is_lurd(letter)) {
            has_kind[LURD] = true;
        } else if (from_compass(letter)) {
            has_kind[COMPASS] = true;
            letter = from_compass(letter);
        } else if (letter == 'v') {
            has_kind[ARROW] = true;
            letter = 'd';
        } else if (to_lower(letter) != 'x' || !s->vocabulary.has_action) {
            return refuse(s, word);
        }
        put_move(s, letter);
        if (!pz_spend_in_loop(s->reader->budget, size)) {
            return false;
        }
    }
    if (has_kind[LURD] + has_kind[COMPASS] + has_kind[ARROW] > 1) {
        return refuse(s, word);
    }
    for (word_kind kind = LURD; kind < KINDS; kind++) {
        if (has_kind[kind] && !note_kind(s, kind)) {
            return false;
        }
    }
    s->has_seen_run |= size > 2;
    s->lone_move = size == 1 && !follows_number(s) ? first_bytes(word, 1) : s->lone_move;
    s->rest = text_after(word, size);
    return pz_spend(s->reader->budget, size % 4096);
}

static bool take_word(speller *s) {
    pz_text word = first_bytes(s->rest, LONGEST_NAME);
    word.size = span_at_start(word, is_letter);
    pz_text after = s->rest;
    char letter = take_name(&after);
    char diagonal = (char)(letter && s->vocabulary.reads_diagonals ? take_diagonal(letter, &after)
                                                                   : abbreviated_diagonal(s, word));
    if (diagonal) {
        return take_move(s, NAME, letter ? s->rest.size - after.size : 2, diagonal);
    }
    if (letter && !starts_with_letter(after)) {
        return take_move(s, NAME, word.size, in_case_of(s, word, letter));
    }
    if (s->vocabulary.has_action && is_word(word, "action")) {
        return take_move(s, NAME, word.size, 'x');
    }
    if (s->vocabulary.has_shots && is_word(word, "shoot")) {
        s->shot = word;
        s->rest = text_after(s->rest, word.size);
        return true;
    }
    return take_letters(s);
}

static bool take_arrow(speller *s) {
    for (const spelling *arrow = ARROWS; arrow->name; arrow++) {
        pz_text after = s->rest;
        bool is_diagonal = is_one_of(arrow->letter, PZ_DIAGONAL_LETTERS);
        if (skip_prefix(&after, arrow->name) && (!is_diagonal || s->vocabulary.reads_diagonals)) {
            skip_prefix(&after, EMOJI_STYLE);
            return take_move(s, ARROW, s->rest.size - after.size, arrow->letter);
        }
    }
    return refuse(s, s->rest);
}

static bool has_moves(const speller *s) {
    return memchr(s->has_seen, true, sizeof s->has_seen) != NULL;
}

/* Refuses a count that may as well belong to the move before it, as in "right 2 down". */
static bool check_count(speller *s) {
    s->starts_with_number |= !has_moves(s);
    if (s->starts_with_number || s->lone_move.size == 0) {
        return true;
    }
    pz_text before = text_between(text_end(s->lone_move), s->rest.bytes);
    pz_text after = text_after(s->rest, span_at_start(s->rest, is_digit));
    if (span_at_end(before, is_blank) < before.size || span_at_start(after, is_white_space) == 0) {
        return true;
    }
    pz_error(s->reader, "run_length", PZ_NO_CELL,
             "%s is not a move, since its count may belong to the next. A count goes before its "
             "move, as in 2r.",
             pz_quote(text_between(s->lone_move.bytes, after.bytes)).string);
    return false;
}

/* Square brackets go round the whole list. Elsewhere they are a jump of a game played backwards. */
static bool is_list_bracket(speller *s, char c) {
    s->open_brackets += (c == '[') - (c == ']');
    return (c == '[' && !has_moves(s)) || (c == ']' && s->open_brackets >= 0);
}

static bool take_next(speller *s) {
    char c = s->rest.bytes[0];
    bool is_after_number = follows_number(s);
    if (is_letter(c)) {
        return take_word(s);
    }
    if (is_digit(c) && !is_after_number && !check_count(s)) {
        return false;
    }
    if (is_white_space(c) || is_digit(c) || c == '(' || c == ')' ||
        (is_after_number && is_one_of(c, ".:,;"))) {
        *s->out++ = c;
        s->rest = text_after(s->rest, 1);
        return true;
    }
    if (!pz_skip_long_separator(&s->rest)) {
        if (!is_move_separator(c) && !is_list_bracket(s, c)) {
            return take_arrow(s);
        }
        s->rest = text_after(s->rest, 1);
    }
    if (is_after_number) {
        *s->out++ = ' ';
    }
    return true;
}

bool pz_spell_as_letters(pz_reader *reader, pz_move_vocabulary vocabulary, pz_text *text) {
    /* A number and an arrow of one byte each may gain a blank between them. */
    char *letters = PZ_NEW(&reader->budget->kept, char, text->size + text->size / 2 + 1);
    speller s = {reader, vocabulary, *text, *text, .out = letters};
    while (letters && s.rest.size > 0) {
        if (!pz_spend(reader->budget, 8) || !take_next(&s)) {
            return false;
        }
    }
    if (!letters || s.shot.size > 0) {
        return letters && pz_refuse_word(reader, s.shot, "Give its direction after it.");
    }
    *text = text_between(letters, s.out);
    return true;
}
