/* Walks through a pack as it was read and as it was sent, side by side. */
#include "puzzles/sokoban/pack_source.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "text/lines.h"

/* What is left of the two texts. Both start at the same line. */
typedef struct {
    pz_budget *budget;
    pz_text read, sent;
} line_pair;

pz_text line_end_in(pz_text text, pz_text otherwise) {
    pz_text line;
    bool has_end = pz_next_line(&text, &line) && text.bytes > text_end(line);
    return has_end ? text_between(text_end(line), text.bytes) : otherwise;
}

/* Passes the lines that start before `end` in the text as read, and returns them as sent. */
static pz_text take_lines(line_pair *lines, const char *end) {
    const char *start = lines->sent.bytes;
    pz_text line;
    while (lines->read.bytes < end && pz_next_line(&lines->read, &line) &&
           pz_budget_spend(lines->budget, steps_for(line))) {
        pz_next_line(&lines->sent, &line);
    }
    return text_between(start, lines->sent.bytes);
}

static level_source_text take_level(line_pair *lines, pz_text entry, pz_text rows, bool is_last) {
    level_source_text level = {.above = take_lines(lines, rows.bytes)};
    level.rows = take_lines(lines, text_end(rows));
    level.notes = take_lines(lines, text_end(entry) - span_at_end(entry, is_white_space));
    level.gap = is_last ? lines->sent : take_lines(lines, text_end(entry));
    return level;
}

/* The call's text starts at the end of the line that opens a Markdown fence, if it had one. */
static void skip_to_fence(const call *c, line_pair *lines) {
    pz_text before = text_between(c->file.text.bytes, c->text.bytes);
    for (pz_text line; pz_next_line(&before, &line) && before.size > 0 &&
                       pz_budget_spend(c->budget, steps_for(line));) {
        pz_next_line(&lines->sent, &line);
    }
}

pz_text body_as_sent(const call *c, pz_text *mark) {
    if (pz_is_wide_charset(c->file.charset)) {
        *mark = pz_text_of(c->file.mark.size ? UTF8_MARK : "");
        return c->file.text;
    }
    *mark = c->file.mark;
    return text_after(c->request->body, mark->size);
}

/* The text as it was sent, after its `mark`. An array of rows has no text but the one `read`. */
static pz_text text_as_sent(call *c, pz_text read, pz_text *mark) {
    if (has_text_body(c)) {
        return body_as_sent(c, mark);
    }
    const json_t *level = field_in_json(c, "level");
    pz_text sent = {0};
    if (json_is_array(level) || !get_text(c, "level", &sent)) {
        return read;
    }
    *mark = pz_text_of(skip_prefix(&sent, UTF8_MARK) ? UTF8_MARK : "");
    return sent;
}

static void divide_text(call *c, const pz_sokoban_pack *pack, pack_source *source,
                        level_source_text *levels) {
    size_t count = pack->collection.count;
    pz_text read = text_between(pack->preamble.bytes, text_end(pack->entries[count - 1].text));
    pz_text sent = text_as_sent(c, read, &source->mark);
    line_pair lines = {c->budget, read, sent};
    if (has_text_body(c)) {
        skip_to_fence(c, &lines);
    }
    source->preamble =
        text_between(sent.bytes, text_end(take_lines(&lines, text_end(pack->preamble))));
    source->line_end = line_end_in(sent, source->line_end);
    for (size_t i = 0; i < count; i++) {
        levels[i] = take_level(&lines, pack->entries[i].text, pack->collection.boards[i].rows,
                               i + 1 == count);
    }
}

bool find_pack_source(call *c, const pz_sokoban_pack *pack, bool is_from_xml, pack_source *source) {
    size_t count = pack->collection.count;
    level_source_text *levels = call_allocate(c, (count + 1) * sizeof *levels);
    *source = (pack_source){.preamble = pack->preamble,
                            .levels = levels,
                            .line_end = pz_text_of("\n"),
                            .is_from_xml = is_from_xml};
    if (!levels) {
        return false;
    }
    for (size_t i = 0; is_from_xml && i < count; i++) {
        levels[i] = (level_source_text){.rows = pack->entries[i].text};
    }
    if (!is_from_xml && count > 0) {
        divide_text(c, pack, source, levels);
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}
