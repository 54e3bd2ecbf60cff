/* Collects the <Level> elements of an .slc file, and the <L> rows in each, from expat's callbacks.
 */
#include "puzzles/sokoban/slc.h"

#include "api/input/board_input.h"

#include <expat.h>
#include <strings.h>

enum { CHUNK = 16 << 10, MAX_DEPTH = 32, LONGEST_MARKUP = 1 << 20 };

typedef struct {
    call *call;
    XML_Parser parser;
    buffer boards, rows;
    pz_board_text board;
    int depth;
    size_t unreported; /* bytes that expat has had since it last reported anything */
    bool in_level, in_row;

    /* Lines of a .sok file: those of the collection, and those of the current level. */
    buffer preamble, notes;
    buffer entries;
    bool in_preamble_field;
} slc_reader;

/* The budget that expat allocates from. Its memory functions take no context. */
static _Thread_local pz_budget *current_budget;

static void *resize(void *block, size_t size) {
    return pz_budget_resize(current_budget, block, size);
}

static void *allocate(size_t size) {
    return resize(NULL, size);
}

static void release(void *block) {
    pz_budget_release(current_budget, block);
}

static const XML_Memory_Handling_Suite MEMORY = {allocate, resize, release};

bool is_xml(pz_text text) {
    const char *end = text.bytes + text.size;
    const char *first = skip_json_space(text.bytes, end);
    size_t size = (size_t)(end - first);
    return size > 5 && first[0] == '<' &&
           (first[1] == '?' || first[1] == '!' || strncasecmp(first + 1, "Soko", 4) == 0 ||
            strncasecmp(first + 1, "Leve", 4) == 0);
}

static void stop_at(slc_reader *r, const char *fault) {
    refuse(r->call, INVALID_PUZZLE, "level", "The XML can't be read at line %lu, column %lu: %s.",
           (unsigned long)XML_GetCurrentLineNumber(r->parser),
           (unsigned long)XML_GetCurrentColumnNumber(r->parser) + 1, fault);
    XML_StopParser(r->parser, XML_FALSE);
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
    r->board = (pz_board_text){.line = XML_GetCurrentLineNumber(r->parser)};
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
    r->unreported = 0;
    bool is_level = strcasecmp(name, "Level") == 0;
    if (++r->depth > MAX_DEPTH || r->in_row || (is_level && r->in_level)) {
        stop_at(r, "an element is nested too deep");
    } else if (is_level) {
        begin_level(r, attributes);
    } else if (strcasecmp(name, "L") == 0 && !r->in_level) {
        stop_at(r, "a row <L> is outside any <Level>");
    } else if (strcasecmp(name, "L") == 0) {
        r->in_row = true;
        r->board.line = r->rows.size ? r->board.line : XML_GetCurrentLineNumber(r->parser);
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
    r->depth--;
    if (r->in_row) {
        put_char(&r->rows, '\n');
        r->in_row = false;
    } else if (strcasecmp(name, "Level") == 0) {
        if (r->boards.size / sizeof r->board == PZ_MAX_BOARDS) {
            refuse_many_boards(r->call);
            XML_StopParser(r->parser, XML_FALSE);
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

static void on_text(void *self, const XML_Char *text, int size) {
    slc_reader *r = self;
    r->unreported = 0;
    if (r->in_row) {
        put_bytes(&r->rows, text, (size_t)size);
    } else if (r->in_preamble_field) {
        put_field_text(&r->preamble, (pz_text){text, (size_t)size});
    }
}

static void on_doctype(void *self, const XML_Char *name, const XML_Char *system,
                       const XML_Char *public, int has_declarations) {
    (void)name;
    (void)system;
    (void)public;
    if (has_declarations) {
        stop_at(self, "a DOCTYPE may declare nothing, such as entities");
    }
}

/* With an external DTD, expat would pass over an unknown entity in silence. */
static void on_unknown_entity(void *self, const XML_Char *name, int is_parameter) {
    (void)name;
    (void)is_parameter;
    stop_at(self, "entities are not supported");
}

static bool parse(slc_reader *r, pz_text text) {
    XML_SetUserData(r->parser, r);
    XML_SetElementHandler(r->parser, on_start, on_end);
    XML_SetCharacterDataHandler(r->parser, on_text);
    XML_SetStartDoctypeDeclHandler(r->parser, on_doctype);
    XML_SetSkippedEntityHandler(r->parser, on_unknown_entity);
    for (size_t at = 0; at < text.size; at += CHUNK) {
        size_t size = text.size - at < CHUNK ? text.size - at : CHUNK;
        if (XML_Parse(r->parser, text.bytes + at, (int)size, at + size == text.size) !=
            XML_STATUS_OK) {
            enum XML_Error error = XML_GetErrorCode(r->parser);
            if (error != XML_ERROR_NO_MEMORY && error != XML_ERROR_ABORTED) {
                stop_at(r, XML_ErrorString(error));
            }
            return false;
        }
        /* expat takes in a tag whole, and can't be stopped while it does. */
        if ((r->unreported += size) > LONGEST_MARKUP) {
            stop_at(r, "a tag or a comment is longer than 1 MiB");
            return false;
        }
        if (!pz_budget_spend(r->call->budget, 2 * size)) {
            return false;
        }
    }
    put(&r->preamble, r->preamble.size > 0 ? "\n" : "");
    return !r->boards.failed && !r->preamble.failed;
}

/* Blanks before the declaration are not XML, but pasting leaves them. */
static pz_text without_leading_space(pz_text text) {
    const char *first = skip_json_space(text.bytes, text.bytes + text.size);
    return (pz_text){first, text.size - (size_t)(first - text.bytes)};
}

bool find_in_slc(call *c, pz_text text, pz_sokoban_pack *pack) {
    text = without_leading_space(text);
    current_budget = c->budget;
    slc_reader r = {.call = c,
                    .parser = XML_ParserCreate_MM("UTF-8", &MEMORY, NULL),
                    .boards = {.budget = c->budget},
                    .rows = {.budget = c->budget},
                    .notes = {.budget = c->budget},
                    .preamble = {.budget = c->budget},
                    .entries = {.budget = c->budget}};
    bool parsed = r.parser && parse(&r, text);
    XML_ParserFree(r.parser);
    *pack = (pz_sokoban_pack){.preamble = buffer_text(&r.preamble),
                              .collection = {(pz_board_text *)(void *)r.boards.bytes,
                                             r.boards.size / sizeof(pz_board_text)},
                              .entries = (pz_sokoban_pack_entry *)(void *)r.entries.bytes};
    return parsed && (pack->collection.count > 0 ||
                      refuse(c, INVALID_PUZZLE, "level",
                             "The XML has no <Level> with rows in <L>, as an .slc file has."));
}
