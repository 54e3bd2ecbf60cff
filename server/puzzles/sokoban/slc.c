/* Collects the <Level> elements of an .slc file, and the <L> rows in each, from expat's callbacks.
 */
#include "puzzles/sokoban/slc.h"

#include <strings.h>

#include "api/input/board_input.h"
#include "api/input/xml.h"
#include "text/lines.h"

typedef struct {
    call *call;
    xml_reader xml;
    buffer boards, rows;
    pz_board_text board;
    bool in_level, in_row;

    /* Lines of a .sok file: those of the collection, and those of the current level. */
    buffer preamble, notes;
    buffer entries;
    buffer text; /* since the last tag outside a row */
} slc_reader;

bool is_xml(pz_text text) {
    text = text_between(skip_json_space(text.bytes, text_end(text)), text_end(text));
    return text.size > 5 && (starts_with_word(text, "<?") || starts_with_word(text, "<!") ||
                             starts_with_word(text, "<Soko") || starts_with_word(text, "<Leve"));
}

/* Each line after the first becomes a comment, so that none can be taken for a row. */
static void put_field(slc_reader *r, const char *key, pz_text text) {
    buffer *lines = r->in_level ? &r->notes : &r->preamble;
    bool is_first = true;
    for (pz_text line; pz_next_line(&text, &line);) {
        if (trim(line).size > 0) {
            put(lines, is_first ? key : ";");
            put(lines, is_first ? ": " : " ");
            put_bytes(lines, line.bytes, line.size);
            put_char(lines, '\n');
            is_first = false;
        }
    }
}

/* Leaves out only what the rows show, and what is about XML itself. */
static void put_attributes(slc_reader *r, const XML_Char **attributes) {
    static const char *const SIZES[] = {"Width", "Height", "MaxWidth", "MaxHeight", NULL};
    for (; *attributes; attributes += 2) {
        pz_text name = pz_text_of(attributes[0]);
        const char *key = is_word(name, "Copyright") ? "Author" : attributes[0];
        if (!is_any_word(name, SIZES) && !starts_with_word(name, "xmlns") &&
            !starts_with_word(name, "xsi:")) {
            put_field(r, is_word(name, "Id") ? "Title" : key, pz_text_of(attributes[1]));
        }
    }
}

static void end_text(slc_reader *r, const char *key) {
    put_field(r, key, buffer_text(&r->text));
    r->text.size = 0;
}

static void on_comment(void *self, const char *text) {
    put_field(self, "Note", pz_text_of(text));
}

static void begin_level(slc_reader *r, const XML_Char **attributes) {
    r->in_level = true;
    r->board = (pz_board_text){.line = XML_GetCurrentLineNumber(r->xml.parser)};
    r->rows.size = r->notes.size = 0;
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
    end_text(r, "Note");
    if (r->in_row || (is_level && r->in_level)) {
        refuse_xml(&r->xml, "an element is nested too deep");
    } else if (is_level) {
        begin_level(r, attributes);
    } else if (strcasecmp(name, "L") == 0 && !r->in_level) {
        refuse_xml(&r->xml, "a row <L> is outside any <Level>");
    } else if (strcasecmp(name, "L") == 0) {
        r->in_row = true;
        r->board.line = r->rows.size ? r->board.line : XML_GetCurrentLineNumber(r->xml.parser);
    }
    put_attributes(r, attributes);
}

/* A buffer has room to spare, which 100,000 levels would multiply. */
static pz_text exact_copy(slc_reader *r, buffer *lines) {
    const char *copy = lines->size > 0 ? call_keep(r->call, lines->bytes, lines->size) : "";
    lines->failed |= !copy;
    return copy ? (pz_text){copy, lines->size} : pz_text_of("");
}

/* The level as in a .sok file, where a row of blanks would end it. */
static pz_text entry_text(slc_reader *r) {
    pz_text rest = buffer_text(&r->rows);
    for (pz_text row; pz_next_line(&rest, &row);) {
        bool is_blank_row = trim(row).size == 0;
        row = text_after(row, is_blank_row && row.size > 0);
        put(&r->text, is_blank_row ? "-" : "");
        put_bytes(&r->text, row.bytes, row.size);
        put_char(&r->text, '\n');
    }
    put_bytes(&r->text, r->notes.bytes, r->notes.size);
    put_char(&r->text, '\n');
    pz_text text = exact_copy(r, &r->text);
    r->text.size = 0;
    return text;
}

static void on_end(void *self, const XML_Char *name) {
    slc_reader *r = self;
    end_text(r, name);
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
        pz_sokoban_pack_entry entry = {.text = entry_text(r)};
        put_bytes(&r->entries, (const char *)&entry, sizeof entry);
        r->boards.failed =
            r->boards.failed || r->notes.failed || r->text.failed || r->entries.failed;
        r->in_level = false;
    }
}

static void on_text(void *self, pz_text text) {
    slc_reader *r = self;
    put_bytes(r->in_row ? &r->rows : &r->text, text.bytes, text.size);
}

bool find_in_slc(call *c, pz_text text, pz_sokoban_pack *pack) {
    slc_reader r = {.call = c,
                    .xml = {.call = c,
                            .context = &r,
                            .on_start = on_start,
                            .on_end = on_end,
                            .on_text = on_text,
                            .on_comment = on_comment},
                    .text = {.budget = c->budget},
                    .boards = {.budget = c->budget},
                    .rows = {.budget = c->budget},
                    .notes = {.budget = c->budget},
                    .preamble = {.budget = c->budget},
                    .entries = {.budget = c->budget}};
    bool parsed = parse_xml(&r.xml, text);
    put(&r.preamble, "Note: " SLC_IS_CONVERTED "\n\n");
    parsed = parsed && !r.boards.failed && !r.preamble.failed;
    *pack = (pz_sokoban_pack){.preamble = buffer_text(&r.preamble),
                              .collection = {(pz_board_text *)(void *)r.boards.bytes,
                                             r.boards.size / sizeof(pz_board_text)},
                              .entries = (pz_sokoban_pack_entry *)(void *)r.entries.bytes};
    return parsed && (pack->collection.count > 0 ||
                      refuse(c, INVALID_PUZZLE, "level",
                             "The XML has no <Level> with rows in <L>, as an .slc file has."));
}
