/* Draws the parts that all pictures share, in SVG or as text. */
#include "api/output/picture.h"

enum { MAX_TITLE = 200, LARGEST_SIDE = 960, LARGEST_CELL = 40 };

/* An animation pauses for some steps before and after the solution. A long one is played faster. */
enum { STEPS_BEFORE = 3, STEPS_AFTER = 6 };
#define STEP_SECONDS 0.22
#define LONGEST_SECONDS 90.0

/* Control characters become blanks, so a title can send no code to a terminal, nor break XML. */
static void put_title(picture *p) {
    static const char *const entities[] = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;"};
    pz_text rest = p->title;
    for (int count = 0; rest.size > 0 && count < MAX_TITLE; count++) {
        const unsigned char *bytes = (const unsigned char *)rest.bytes;
        size_t size = pz_text_character_size(rest);
        bool is_control = size == 0 || bytes[0] < ' ' || bytes[0] == 0x7F ||
                          (bytes[0] == 0xC2 && bytes[1] < 0xA0) ||
                          (bytes[0] == 0xEF && bytes[1] == 0xBF && bytes[2] >= 0xBE);
        const char *entity = p->format == AS_SVG && bytes[0] <= '>' ? entities[bytes[0]] : NULL;
        if (entity) {
            put(p->out, entity);
        } else if (is_control) {
            put_char(p->out, ' ');
        } else {
            put_bytes(p->out, rest.bytes, size);
        }
        size += size == 0;
        rest = (pz_text){rest.bytes + size, rest.size - size};
    }
}

static void begin_svg(picture *p, pz_pos size) {
    int longer = size.row > size.col ? size.row : size.col;
    double scale =
        longer * LARGEST_CELL < LARGEST_SIDE ? LARGEST_CELL / 10.0 : LARGEST_SIDE / 10.0 / longer;
    double top = 3 + (p->title.size ? 32 / scale : 0);
    double width = 10 * size.col + 6;
    double height = 10 * size.row + 3 + top;
    put_format(p->out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%.0f\" "
               "height=\"%.0f\" viewBox=\"-3 %g %g %g\" "
               "font-family=\"system-ui,sans-serif\" text-anchor=\"middle\">\n<title>",
               width * scale + 0.5, height * scale + 0.5, -top, width, height);
    if (p->title.size) {
        put_title(p);
    } else {
        put(p->out, p->call->puzzle->name);
    }
    put_format(p->out,
               "</title>\n<rect x=\"-3\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"3\" "
               "fill=\"#171c28\"/>\n",
               -top, width, height);
    if (p->title.size) {
        double fitting =
            1.7 * width / (double)(p->title.size < MAX_TITLE ? p->title.size : MAX_TITLE);
        put_format(p->out, "<text x=\"%d\" y=\"%g\" font-size=\"%.3g\" fill=\"#e8ecf4\">",
                   5 * size.col, -16 / scale, fitting < 17 / scale ? fitting : 17 / scale);
        put_title(p);
        put(p->out, "</text>\n");
    }
}

bool begin_picture(picture *p, pz_pos size, size_t steps) {
    if ((int64_t)size.row * size.col > MAX_DRAWN_CELLS || steps > MAX_DRAWN_STEPS) {
        return refuse(p->call, LIMIT_EXCEEDED, NULL,
                      "The picture would have %d by %d cells and %zu steps; the limits are %d "
                      "cells and %d steps.",
                      size.row, size.col, steps, MAX_DRAWN_CELLS, MAX_DRAWN_STEPS);
    }
    p->steps = steps;
    if (p->format == AS_SVG) {
        begin_svg(p, size);
    } else if (p->title.size) {
        put(p->out, "; ");
        put_title(p);
        put_char(p->out, '\n');
    }
    return true;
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

void fill_cells(picture *p, pz_pos size, cell_test *test, const void *context,
                const char *attributes) {
    put_format(p->out, "<path %s d=\"M0 0", attributes);
    for (int row = 0; row < size.row && picture_spend(p, 1); row++) {
        for (int col = 0, run = 0; col <= size.col && picture_spend(p, 16); col++) {
            bool filled = col < size.col && test(context, (pz_pos){row, col});
            if (!filled && run > 0) {
                put_format(p->out, "M%d %dh%dv10h-%dz", 10 * (col - run), 10 * row, 10 * run,
                           10 * run);
            }
            run = filled ? run + 1 : 0;
        }
    }
    put(p->out, "\"/>\n");
}

void begin_piece(picture *p, pz_pos cell) {
    put_format(p->out, "<g transform=\"translate(%d %d)\">", 10 * cell.col + 5, 10 * cell.row + 5);
}

static double time_of(const picture *p, double step) {
    return (STEPS_BEFORE + step) / (double)(STEPS_BEFORE + p->steps + STEPS_AFTER);
}

static void put_timing(picture *p) {
    double seconds = (double)(STEPS_BEFORE + p->steps + STEPS_AFTER) * STEP_SECONDS;
    put_format(p->out, " dur=\"%gs\" repeatCount=\"indefinite\"/>",
               seconds < LONGEST_SECONDS ? seconds : LONGEST_SECONDS);
}

void animate_piece(picture *p, const keyframe *frames, size_t count) {
    if (count < 2) {
        return;
    }
    put(p->out, "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"");
    for (size_t i = 0; i <= count + 1 && picture_spend(p, FORMAT_STEPS); i++) {
        const keyframe *frame = &frames[i == 0 ? 0 : i > count ? count - 1 : i - 1];
        put_format(p->out, "%s%.9g %.9g", i ? ";" : "", 10 * frame->col + 5, 10 * frame->row + 5);
    }
    put(p->out, "\" keyTimes=\"0");
    for (size_t i = 0; i < count && picture_spend(p, FORMAT_STEPS); i++) {
        put_format(p->out, ";%.*f", p->steps > 1000 ? 7 : 4, time_of(p, frames[i].step));
    }
    put(p->out, ";1\"");
    put_timing(p);
}

/* Steps in a straight line need no keyframe between them. */
bool animate_walk(picture *p, const pz_pos *cells, size_t count) {
    keyframe *frames = pz_budget_resize(p->call->budget, NULL, count * sizeof *frames);
    size_t kept = 0;
    for (size_t i = 0; frames && i < count; i++) {
        if (i == 0 || i + 1 == count || cells[i - 1].row + cells[i + 1].row != 2 * cells[i].row ||
            cells[i - 1].col + cells[i + 1].col != 2 * cells[i].col) {
            frames[kept++] = (keyframe){(double)i, cells[i].row, cells[i].col};
        }
    }
    animate_piece(p, frames, kept);
    return frames != NULL;
}

void animate_change(picture *p, const char *attribute, const char *before, const char *after,
                    size_t step) {
    put_format(p->out,
               "<animate attributeName=\"%s\" values=\"%s;%s;%s;%s\" keyTimes=\"0;%.7f;%.7f;1\"",
               attribute, before, before, after, after, time_of(p, (double)step),
               time_of(p, (double)step + 1));
    put_timing(p);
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
