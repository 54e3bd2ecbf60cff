/* Searches one window of the text after another for boards, each under a budget of its own. */
#include "api/input/upload_limits.h"

#include "api/input/board_input.h"
#include "api/input/request_body.h"
#include "api/puzzle.h"

enum {
    MOST_LINES = 17000000, /* a little more than the largest board has cells */
    WINDOW = 256 << 10,
    LARGE_TEXT = 8 << 20,
    FEW_BOARDS = 256, /* in a window */
    CUT_BOARDS = 4    /* a window's edges may cut boards into so many more */
};

static bool is_line_break(char c) {
    return (c == '\n') | (c == '\r');
}

/* Counts the lines that are not empty, in blocks that compilers vectorise. */
static size_t count_lines(pz_text text) {
    enum { BLOCK = 128 };
    size_t lines = 0;
    for (size_t at = 1; at + BLOCK <= text.size; at += BLOCK) {
        uint8_t in_block = 0;
        const char *c = text.bytes + at;
        for (int i = 0; i < BLOCK; i++) {
            in_block = (uint8_t)(in_block + (is_line_break(c[i]) & !is_line_break(c[i - 1])));
        }
        lines += in_block;
    }
    return lines;
}

static bool starts_as_json(pz_text text) {
    const char *end = text.bytes + text.size;
    const char *first = skip_json_space(text.bytes, end);
    return first < end && (*first == '{' || *first == '[');
}

static bool refuse_lines(call *c) {
    return refuse(c, LIMIT_EXCEEDED, NULL,
                  "The text has more than %d lines, which is the limit. A board has at most "
                  "16777216 cells, and a text at most %d puzzles.",
                  MOST_LINES, PZ_MAX_BOARDS);
}

/* A window that can't be read has none. */
static size_t count_boards(const api_request *request, pz_text window) {
    pz_budget *budget = new_budget_in(request->service->memory);
    api_request part = *request;
    part.body = window;
    pz_collection boards = {0};
    call c;
    if (budget && call_open(&c, &part, budget) && has_text_body(&c)) {
        find_all_boards(&c, &boards);
    }
    pz_budget_free(budget);
    return boards.count;
}

bool count_upload(void *counter, pz_text part) {
    upload_counter *u = counter;
    u->is_json = u->size == 0 ? starts_as_json(part) : u->is_json;
    u->size += part.size;
    if (u->is_json) {
        return true;
    }
    u->lines += count_lines(part);
    if (!u->has_few_boards) {
        put_bytes(&u->window, part.bytes, part.size);
    }
    if (u->window.size >= WINDOW) {
        size_t boards = count_boards(u->call->request, buffer_text(&u->window));
        u->has_few_boards = boards < FEW_BOARDS;
        u->boards += u->has_few_boards ? 0 : boards - CUT_BOARDS;
        u->window.size = 0;
    }
    return !u->window.failed && (u->lines <= MOST_LINES || refuse_lines(u->call)) &&
           (u->boards <= PZ_MAX_BOARDS || refuse_many_boards(u->call));
}

bool count_large_text(call *c, pz_text text) {
    upload_counter counter = {.call = c, .window = {.budget = c->budget}};
    bool is_within = true;
    for (size_t at = 0; is_within && text.size > LARGE_TEXT && at < text.size; at += WINDOW) {
        size_t size = text.size - at < WINDOW ? text.size - at : WINDOW;
        is_within = count_upload(&counter, (pz_text){text.bytes + at, size}) &&
                    pz_budget_spend(c->budget, size / 64);
    }
    buffer_clear(&counter.window);
    return is_within;
}
