/* Splits a game's text into lines, and takes out the comments. These are in round brackets, which
 * may nest and span lines. The text of a message has none. A bracket that closes nothing is a blank
 * from the objects to the layers, and elsewhere ends its line. In a setting of the prelude, such as
 * a title, it is text. */
#include "puzzlescript/characters.h"
#include "puzzlescript/compiler/compiler.h"

bool pz_ps_open_source(ps_compiler *compiler, pz_text text) {
    if (text.size > PZ_PUZZLESCRIPT_MAX_BYTES) {
        compiler->line = 1;
        return pz_ps_over_limit(compiler, "bytes", PZ_PUZZLESCRIPT_MAX_BYTES);
    }
    if (!pz_text_decode(compiler->budget, &text)) {
        return false;
    }
    compiler->original = text;
    compiler->lower = PZ_NEW(&compiler->scratch, char, text.size + 1);
    compiler->unread = (pz_text){compiler->lower, text.size};
    if (!compiler->lower) {
        return false;
    }
    pz_ps_fold_text(text, compiler->lower);
    /* Where lines end in LF, a CR is only a blank, so CR CR LF makes no empty line. */
    for (size_t i = text_holds(text, '\n') ? 0 : text.size; i < text.size; i++) {
        if (compiler->lower[i] == '\r') {
            compiler->lower[i] = ' ';
        }
    }
    return true;
}

static bool is_bracket(char c) {
    return (c == '(') | (c == ')');
}

/* Whether a message starts in a piece of a line that has no comment in it. */
static bool starts_message(const ps_compiler *compiler, pz_text piece, bool is_first) {
    if (compiler->section == LEVELS) {
        return is_first && starts_with_word(trim_start(piece), "message");
    }
    if (compiler->section != RULES || pz_ps_find_name(compiler, pz_text_of("message"))) {
        return false;
    }
    const char *after_cells = memrchr(piece.bytes, ']', piece.size);
    return text_holds_string(piece, " message ") || text_holds_string(piece, "]message ") ||
           text_holds_string(after_cells ? text_between(after_cells, text_end(piece)) : piece,
                             "message");
}

/* Blanks the open comment at the start of `rest`, and returns what follows it. */
static pz_text blank_comment(ps_compiler *compiler, pz_text rest) {
    char *bytes = compiler->lower + (rest.bytes - compiler->lower);
    size_t size = 0;
    do {
        compiler->comment_depth += bytes[size] == '(';
        compiler->comment_depth -= bytes[size] == ')';
        bytes[size++] = ' ';
    } while (size < rest.size && compiler->comment_depth > 0);
    return text_after(rest, size);
}

/* The code at the start of `rest`, up to a comment or to the end of the line's code. */
static pz_text next_piece(const ps_compiler *compiler, pz_text rest, bool is_first) {
    pz_text piece = {rest.bytes, span_before(rest, is_bracket)};
    if (piece.size == rest.size || starts_message(compiler, piece, is_first)) {
        return rest;
    }
    if (compiler->section == PRELUDE && trim(piece).size > 0 && !is_text(trim(piece), "objects")) {
        const char *comment = memchr(rest.bytes, '(', rest.size);
        return comment ? text_between(rest.bytes, comment) : rest;
    }
    return piece;
}

/* The reference engine takes what follows a line's opening comments for a line of its own. If that
 * is only blanks, it is a blank line. A CR is no such blank, since the editor removes it. */
static bool ends_in_blank(const ps_compiler *compiler, pz_text line) {
    while (line.size > 0 && as_written(compiler, line).bytes[line.size - 1] == '\r') {
        line.size--;
    }
    return line.size > 0 && is_blank(line.bytes[line.size - 1]);
}

bool pz_ps_next_line(ps_compiler *compiler, ps_line *line) {
    pz_text whole;
    if (!pz_next_line(&compiler->unread, &whole)) {
        return false;
    }
    compiler->line++;
    pz_text rest = trim(whole);
    bool may_be_blank = rest.size == 0 || ends_in_blank(compiler, whole);
    *line = (ps_line){.leading = {whole.bytes, 0}};
    while (rest.size > 0) {
        if (compiler->comment_depth > 0 || rest.bytes[0] == '(') {
            line->has_comment = true;
            rest = blank_comment(compiler, rest);
        } else if (rest.bytes[0] == ')') {
            line->has_stray_bracket = true;
            line->continues |= line->leading.size == 0;
            if (compiler->section == PRELUDE || compiler->section >= RULES) {
                break;
            }
            compiler->lower[rest.bytes - compiler->lower] = ' ';
        } else {
            pz_text piece = next_piece(compiler, rest, line->leading.size == 0);
            line->leading = line->leading.size > 0 ? line->leading : trim(piece);
            rest = text_after(rest, piece.size);
        }
    }
    line->code = trim(text_between(whole.bytes, rest.bytes));
    line->is_blank = may_be_blank && line->code.size == 0 && compiler->comment_depth == 0 &&
                     !line->has_stray_bracket;
    return true;
}
