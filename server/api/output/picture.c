/* Begins and ends a picture in any format, and writes the cells of one in text. */
#include "api/output/picture.h"

enum { MAX_TITLE = 200 };

/* Control characters become blanks, so a title can send no code to a terminal, nor break XML. */
static void put_title(buffer *out, pz_text rest) {
    for (int count = 0; rest.size > 0 && count < MAX_TITLE; count++) {
        const unsigned char *bytes = (const unsigned char *)rest.bytes;
        size_t size = pz_text_character_size(rest);
        bool is_control = size == 0 || bytes[0] < ' ' || bytes[0] == 0x7F ||
                          (bytes[0] == 0xC2 && bytes[1] < 0xA0) ||
                          (bytes[0] == 0xEF && bytes[1] == 0xBF && bytes[2] >= 0xBE);
        put_bytes(out, is_control ? " " : rest.bytes, is_control ? 1 : size);
        size += size == 0;
        rest = (pz_text){rest.bytes + size, rest.size - size};
    }
}

static bool open_canvas(picture *p, pz_pos size, size_t steps) {
    buffer title = {.budget = p->call->budget};
    put_title(&title, p->title);
    if (title.failed) {
        return false;
    }
    canvas *c = &p->canvas;
    c->back_end = p->format == AS_PNG ? &PNG_BACK_END : &SVG_BACK_END;
    c->budget = p->call->budget;
    c->out = p->out;
    c->size = size;
    c->steps = steps;
    c->title = buffer_text(&title);
    c->name = p->call->puzzle->name;
    begin_canvas(c);
    return !c->failed;
}

bool begin_picture(picture *p, pz_pos size, size_t steps) {
    if ((int64_t)size.row * size.col > MAX_DRAWN_CELLS || steps > MAX_DRAWN_STEPS) {
        return refuse(p->call, LIMIT_EXCEEDED, NULL,
                      "The picture would have %d by %d cells and %zu steps; the limits are %d "
                      "cells and %d steps.",
                      size.row, size.col, steps, MAX_DRAWN_CELLS, MAX_DRAWN_STEPS);
    }
    if (is_on_canvas(p)) {
        return open_canvas(p, size, steps);
    }
    if (p->title.size) {
        put(p->out, "; ");
        put_title(p->out, p->title);
        put_char(p->out, '\n');
    }
    return true;
}

bool end_picture(picture *p) {
    return (!is_on_canvas(p) || end_canvas(&p->canvas)) && !pz_budget_expired(p->call->budget);
}

bool picture_spend(picture *p, size_t steps) {
    return pz_budget_spend(p->call->budget, steps);
}

void put_cell(picture *p, const char *text, const char *style) {
    if (p->format == AS_ANSI && style != p->style) {
        put(p->out, style ? "\033[0;" : "\033[0");
        put(p->out, style ? style : "");
        put_char(p->out, 'm');
        p->style = style;
    }
    put(p->out, text);
}

void end_line(picture *p) {
    put_cell(p, "\n", NULL);
}

const pz_pos *walk_of(picture *p, pz_pos start, const char *letters, size_t count) {
    pz_pos *cells = pz_budget_resize(p->call->budget, NULL, (count + 1) * sizeof *cells);
    for (size_t i = 0; cells && i <= count; i++) {
        int letter = i ? letters[i - 1] | 0x20 : 0;
        cells[i] = start = (pz_pos){start.row + (letter == 'd') - (letter == 'u'),
                                    start.col + (letter == 'r') - (letter == 'l')};
    }
    return cells;
}
