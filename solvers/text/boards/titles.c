/* Tells the kinds of lines between boards, and gives each title to its board. */
#include "text/boards/titles.h"

bool pz_is_comment_line(pz_text line) {
    line = trim(unquote(line));
    if (skip_prefix(&line, ";")) {
        return line.size == 0 || is_one_of(line.bytes[0], " ;") || !text_holds(line, ';');
    }
    size_t letters = skip_prefix(&line, "#") ? span_at_start(line, is_letter) : SIZE_MAX;
    if (letters == SIZE_MAX || line.size == 0) {
        return false;
    }
    bool is_error_code = letters < line.size && is_one_of(line.bytes[letters], "/!?");
    return is_blank(line.bytes[0]) || (letters > 0 && !is_error_code);
}

static bool is_in_key(char c) {
    return is_letter(c) + is_digit(c) + (c == ' ') + (c == '-') + (c == '_') + (c == '/');
}

bool pz_starts_with_key(pz_text line) {
    enum { LONGEST_KEY = 40 };
    size_t size = span_at_start(first_bytes(line, LONGEST_KEY), is_in_key);
    return size < line.size && is_letter(line.bytes[0]) && line.bytes[size] == ':';
}

bool pz_starts_as_title(pz_text line) {
    line = trim(line);
    if (line.size > 0 && pz_starts_with_key(line) && text_holds_string(line, ": ")) {
        return true;
    }
    (void)(skip_prefix(&line, "{") || skip_prefix(&line, "A "));
    pz_text word = {line.bytes, span_at_start(line, is_letter)};
    return word.size >= 3 && word.size < line.size && line.bytes[word.size] == ' ' &&
           word.bytes[1] != word.bytes[0] && !is_word(word, "nan") && !is_word(word, "null") &&
           !is_word(word, "none") && !is_word(word, "wall") && !is_word(word, "true") &&
           !is_word(word, "false");
}

static bool is_lower_case(char c) {
    return (c >= 'a') & (c <= 'z');
}

bool pz_is_numbered_title(pz_text line) {
    line = trim(line);
    if (line.size == 0 || to_lower(line.bytes[0]) == line.bytes[0]) {
        return false;
    }
    size_t letters = 1 + span_at_start(text_after(line, 1), is_lower_case);
    return letters >= 3 && pz_line_of_numbers(text_after(line, letters), &(int){0}, 1);
}

static bool is_padding(char c) {
    return is_blank(c) + (c == ',') + (c == ';') + (c == '"') + (c == '\n') + (c == '\r');
}

bool pz_is_empty_row(pz_text line) {
    return span_at_start(line, is_padding) == line.size;
}

static bool is_in_border(char c) {
    return is_blank(c) + (c == '+') + (c == '-') + (c == '=') + (c == '|') + (c == ':');
}

bool pz_is_border(pz_text line) {
    return span_at_start(line, is_in_border) == line.size &&
           (text_holds_string(line, "---") || text_holds_string(line, "===") ||
            text_holds_string(line, "+-"));
}

static bool is_between_sizes(char c) {
    return is_blank(c) + (c == ',') + (c == ';') + (c == 'x');
}

int pz_read_size_line(pz_text line, pz_pos *size) {
    enum { LARGEST = 99999999 };
    int count = 0;
    for (line = trim(line); count < 2 && line.size > 0 && is_digit(line.bytes[0]); count++) {
        size->col = line.bytes[0] == '0' ? 0 : (int)pz_take_digits(&line, LARGEST + 1);
        size->row = count == 0 ? size->col : size->row;
        line = text_after(line, span_at_start(line, is_between_sizes));
    }
    return count > 0 && line.size == 0 && size->col <= LARGEST ? count : 0;
}

bool pz_skip_notes(pz_budget *budget, text_line *line) {
    if (!is_word(trim(unquote(line->text)), "Comment:")) {
        return false;
    }
    for (text_line at = *line; pz_advance(budget, &at);) {
        pz_text text = trim(unquote(at.text));
        if (is_word(text, "Comment-End:") || is_word(text, "Comment_End:")) {
            *line = at;
            return true;
        }
        if (starts_with_word(text, "Comment") && pz_starts_with_key(text)) {
            break;
        }
    }
    return false;
}

typedef struct {
    pz_board_text *previous, *next;
    pz_text title_key;   /* of a "Title:" line that may belong to either board */
    size_t text_lines;   /* so far */
    bool has_blank_line; /* since the previous board */
    bool follows_blank, follows_comment;
} title_reader;

static void give_title_key_to_previous(title_reader *t) {
    if (t->previous && t->title_key.bytes) {
        t->previous->title = t->title_key;
        t->title_key = (pz_text){0};
    }
}

/* A "Title:" with a blank line after it names the board above. So does a comment just under a board
 * that has no title. */
static void end_paragraph(title_reader *t) {
    if (t->previous && !t->has_blank_line && t->follows_comment && t->previous->title.size == 0) {
        t->previous->title = t->next->title;
        t->next->title = (pz_text){0};
    }
    give_title_key_to_previous(t);
    t->has_blank_line = true;
}

/* As in Sokoban File Format 0.17, plain text is a title only after a blank line, or if it is the
 * only text between two boards. Comments may come between it and that blank line. */
static void read_text(title_reader *t, pz_text line, size_t number) {
    pz_pos size;
    int numbers = pz_read_size_line(line, &size);
    if (numbers == 2 && pz_line_of_numbers(line, (int[2]){0}, 2)) {
        t->next->has_size = true;
        t->next->size = size;
        return;
    }
    if (pz_is_comment_line(line)) {
        t->next->title = line.size > 1 ? trim(text_after(line, 1)) : t->next->title;
    } else if (starts_with_word(line, "title:")) {
        t->title_key = trim(text_after(line, strlen("title:")));
        if (!t->has_blank_line) {
            give_title_key_to_previous(t);
        }
    } else if (!pz_starts_with_key(line)) {
        bool is_title = t->follows_blank || t->text_lines == 0;
        t->next->title = is_title ? line : (pz_text){0};
        if (!t->next->stray_line && !numbers) {
            t->next->stray_line = number;
        }
    }
    t->text_lines++;
}

void pz_read_titles(pz_budget *budget, text_line start, pz_board_text *previous,
                    pz_board_text *next) {
    pz_board_text none = {0};
    title_reader t = {
        .previous = previous, .next = next ? next : &none, .follows_blank = !previous};
    for (text_line at = start; pz_advance(budget, &at);) {
        pz_text line = trim(unquote(at.text));
        bool is_gap = pz_is_empty_row(line) && !is_word(line, ";");
        if (is_gap) {
            end_paragraph(&t);
        } else if (!pz_is_border(line)) {
            read_text(&t, line, at.number);
            pz_skip_notes(budget, &at);
        }
        t.follows_comment = pz_is_comment_line(line);
        t.follows_blank = is_gap || (t.follows_blank && (pz_is_border(line) || t.follows_comment));
    }
    if (!next && previous) {
        end_paragraph(&t);
        previous->stray_line = previous->stray_line ? previous->stray_line : none.stray_line;
    } else if (next && t.title_key.bytes) {
        next->title = t.title_key;
    }
}
