/* Searches one window of the text after another for boards, each under a budget of its own. */
#include "api/input/upload_limits.h"

#include "api/input/board_input.h"
#include "api/input/request_body.h"
#include "api/puzzle.h"

enum {
    MOST_LINES = 8500000, /* a little more than half the cells of the largest board */
    WINDOW = 256 << 10,
    LARGE_TEXT = 8 << 20,
    FEW_BOARDS = 256, /* in a window */
    CUT_BOARDS = 4    /* a window's edges may cut boards into so many more */
};

static bool is_line_break(char c) {
    return (c == '\n') | (c == '\r');
}

/* Counts the lines that are not empty, in blocks that compilers vectorise. One of over a character
 * counts twice, since a board can have only half as many of those. */
static size_t count_lines(pz_text text) {
    enum { BLOCK = 128 };
    size_t lines = 0;
    for (size_t at = 2; at + BLOCK <= text.size; at += BLOCK) {
        uint8_t in_block = 0;
        const char *c = text.bytes + at;
        for (int i = 0; i < BLOCK; i++) {
            uint8_t ends_line = (uint8_t)is_line_break(c[i]) & !is_line_break(c[i - 1]);
            in_block = (uint8_t)(in_block + ends_line + (ends_line & !is_line_break(c[i - 2])));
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

static bool add_lines(upload_counter *u, pz_text part) {
    const puzzle_descriptor *puzzle = u->call->request->route.puzzle;
    size_t most = puzzle && puzzle->most_lines ? puzzle->most_lines : MOST_LINES;
    u->lines += count_lines(part);
    return u->lines <= 2 * most ||
           refuse(u->call, LIMIT_EXCEEDED, NULL,
                  "The text has more than %zu lines, which is the limit for this puzzle. A line of "
                  "one character counts as a half.",
                  most);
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
    if (!add_lines(u, part)) {
        return false;
    }
    if (!u->has_few_boards) {
        put_bytes(&u->window, part.bytes, part.size);
    }
    if (u->window.size >= WINDOW) {
        size_t boards = count_boards(u->call->request, buffer_text(&u->window));
        u->has_few_boards = boards < FEW_BOARDS;
        u->boards += u->has_few_boards ? 0 : boards - CUT_BOARDS;
        u->window.size = 0;
    }
    return !u->window.failed && (u->boards <= PZ_MAX_BOARDS || refuse_many_boards(u->call));
}

bool count_large_text(call *c, pz_text text) {
    upload_counter counter = {.call = c, .window = {.budget = c->budget}};
    bool is_within =
        text.size < WINDOW || starts_as_json(text) || add_lines(&(upload_counter){.call = c}, text);
    for (size_t at = 0; is_within && text.size > LARGE_TEXT && at < text.size; at += WINDOW) {
        size_t size = text.size - at < WINDOW ? text.size - at : WINDOW;
        is_within = count_upload(&counter, (pz_text){text.bytes + at, size}) &&
                    pz_budget_spend(c->budget, size / 64);
    }
    buffer_clear(&counter.window);
    return is_within;
}
