/* Collects the <Level> elements of an .slc file, and the <L> rows in each, from expat's callbacks.
 */
#include "puzzles/sokoban/slc.h"

#include <strings.h>

#include "api/input/board_input.h"
#include "api/input/xml.h"

typedef struct {
    call *call;
    xml_reader xml;
    buffer boards, rows;
    pz_board_text board;
    bool in_level, in_row;

    /* Lines of a .sok file: those of the collection, and those of the current level. */
    buffer preamble, notes;
    buffer entries;
    bool in_preamble_field;
} slc_reader;

bool is_xml(pz_text text) {
    const char *end = text.bytes + text.size;
    const char *first = skip_json_space(text.bytes, end);
    size_t size = (size_t)(end - first);
    return size > 5 && first[0] == '<' &&
           (first[1] == '?' || first[1] == '!' || strncasecmp(first + 1, "Soko", 4) == 0 ||
            strncasecmp(first + 1, "Leve", 4) == 0);
}

/* Each line after the first becomes a comment, so that none can be taken for a row. */
static void put_field_text(buffer *lines, pz_text text) {
    for (size_t i = 0; i < text.size; i++) {
        put_char(lines, text.bytes[i]);
        put(lines, text.bytes[i] == '\n' ? "; " : "");
    }
}

static void put_attribute(buffer *lines, const char *key, const XML_Char **attributes,
                          const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcasecmp(attributes[0], name) == 0 && *attributes[1]) {
            put_format(lines, "%s: ", key);
            put_field_text(lines, pz_text_of(attributes[1]));
            put_char(lines, '\n');
        }
    }
}

static void add_to_preamble(slc_reader *r, const XML_Char *name, const XML_Char **attributes) {
    static const char *const fields[] = {"Title", "Description", "Email", "Url", NULL};
    put_attribute(&r->preamble, "Author", attributes, "Copyright");
    for (const char *const *field = fields; *field; field++) {
        if (strcasecmp(name, *field) == 0) {
            put_format(&r->preamble, "%s: ", *field);
            r->in_preamble_field = true;
        }
    }
}

static void begin_level(slc_reader *r, const XML_Char **attributes) {
    r->in_level = true;
    r->board = (pz_board_text){.line = XML_GetCurrentLineNumber(r->xml.parser)};
    r->rows.size = r->notes.size = 0;
    put_attribute(&r->notes, "Title", attributes, "Id");
    put_attribute(&r->notes, "Author", attributes, "Copyright");
    put_char(&r->notes, '\n');
    for (; *attributes; attributes += 2) {
        if (strcasecmp(attributes[0], "Id") == 0) {
            const char *title = call_keep(r->call, attributes[1], strlen(attributes[1]) + 1);
            r->board.title = title ? pz_text_of(title) : r->board.title;
            r->rows.failed |= !title;
        }
    }
}

static void on_start(void *self, const XML_Char *name, const XML_Char **attributes) {
    slc_reader *r = self;
    bool is_level = strcasecmp(name, "Level") == 0;
    if (r->in_row || (is_level && r->in_level)) {
        refuse_xml(&r->xml, "an element is nested too deep");
    } else if (is_level) {
        begin_level(r, attributes);
    } else if (strcasecmp(name, "L") == 0 && !r->in_level) {
        refuse_xml(&r->xml, "a row <L> is outside any <Level>");
    } else if (strcasecmp(name, "L") == 0) {
        r->in_row = true;
        r->board.line = r->rows.size ? r->board.line : XML_GetCurrentLineNumber(r->xml.parser);
    } else if (!r->in_level && !r->in_preamble_field) {
        add_to_preamble(r, name, attributes);
    }
}

/* A buffer has room to spare, which 100,000 levels would multiply. */
static pz_text exact_copy(slc_reader *r, buffer *lines) {
    const char *copy = lines->size > 0 ? call_keep(r->call, lines->bytes, lines->size) : "";
    lines->failed |= !copy;
    return copy ? (pz_text){copy, lines->size} : pz_text_of("");
}

static void on_end(void *self, const XML_Char *name) {
    slc_reader *r = self;
    if (r->in_row) {
        put_char(&r->rows, '\n');
        r->in_row = false;
    } else if (strcasecmp(name, "Level") == 0) {
        if (r->boards.size / sizeof r->board == PZ_MAX_BOARDS) {
            refuse_many_boards(r->call);
            XML_StopParser(r->xml.parser, XML_FALSE);
            return;
        }
        r->board.rows = exact_copy(r, &r->rows);
        r->boards.failed =
            r->boards.failed || r->rows.failed || !pz_text_tidy(r->call->budget, &r->board.rows);
        put_bytes(&r->boards, (const char *)&r->board, sizeof r->board);
        pz_sokoban_pack_entry entry = {.text = exact_copy(r, &r->notes)};
        put_bytes(&r->entries, (const char *)&entry, sizeof entry);
        r->boards.failed = r->boards.failed || r->notes.failed || r->entries.failed;
        r->in_level = false;
    } else if (r->in_preamble_field) {
        put_char(&r->preamble, '\n');
        r->in_preamble_field = false;
    }
}

static void on_text(void *self, pz_text text) {
    slc_reader *r = self;
    if (r->in_row) {
        put_bytes(&r->rows, text.bytes, text.size);
    } else if (r->in_preamble_field) {
        put_field_text(&r->preamble, text);
    }
}

bool find_in_slc(call *c, pz_text text, pz_sokoban_pack *pack) {
    slc_reader r = {.call = c,
                    .xml = {.call = c,
                            .context = &r,
                            .on_start = on_start,
                            .on_end = on_end,
                            .on_text = on_text},
                    .boards = {.budget = c->budget},
                    .rows = {.budget = c->budget},
                    .notes = {.budget = c->budget},
                    .preamble = {.budget = c->budget},
                    .entries = {.budget = c->budget}};
    bool parsed = parse_xml(&r.xml, text);
    put(&r.preamble, r.preamble.size > 0 ? "\n" : "");
    parsed = parsed && !r.boards.failed && !r.preamble.failed;
    *pack = (pz_sokoban_pack){.preamble = buffer_text(&r.preamble),
                              .collection = {(pz_board_text *)(void *)r.boards.bytes,
                                             r.boards.size / sizeof(pz_board_text)},
                              .entries = (pz_sokoban_pack_entry *)(void *)r.entries.bytes};
    return parsed && (pack->collection.count > 0 ||
                      refuse(c, INVALID_PUZZLE, "level",
                             "The XML has no <Level> with rows in <L>, as an .slc file has."));
}
