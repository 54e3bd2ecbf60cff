/* Writes an item's `meta` in JSON and in CSV. */
#include "api/batch/item_meta.h"

#include "api/batch/item_table.h"
#include "api/output/csv.h"
#include "json/writer.h"

/* In JSON a line break is never part of a string. */
void add_meta_member(buffer *out, const call *c) {
    pz_text meta = meta_of(&c->prescan, c->item_index);
    if (meta.size == 0) {
        return;
    }
    json_add_key(out, "meta");
    char *room = buffer_room(out, meta.size);
    for (size_t i = 0; room && i < meta.size; i++) {
        if (meta.bytes[i] != '\n' && meta.bytes[i] != '\r') {
            out->bytes[out->size++] = meta.bytes[i];
        }
    }
}

static bool has_column(pz_text header, const char *name) {
    for (size_t at = 0, size = 0; at < header.size; at += size + 1) {
        const char *comma = memchr(header.bytes + at, ',', header.size - at);
        size = comma ? (size_t)(comma - header.bytes) - at : header.size - at;
        if (size == strlen(name) && memcmp(header.bytes + at, name, size) == 0) {
            return true;
        }
    }
    return false;
}

void add_meta_columns(buffer *out, size_t start, const call *batch) {
    if (!batch->table) {
        put(out, batch->prescan.meta_count > 0 ? ",meta" : "");
        return;
    }
    buffer name = {.budget = out->budget};
    for (size_t i = 0; i < batch->table->other_count && !out->failed; i++) {
        const char *sent = batch->table->other_columns[i];
        bool is_taken = has_column((pz_text){out->bytes + start, out->size - start}, sent);
        name.size = 0;
        put_format(&name, "%s%s", is_taken ? "meta." : "", sent);
        csv_add_text(out, buffer_text(&name));
        out->failed = out->failed || name.failed;
    }
    buffer_clear(&name);
}

/* A negative number is no formula, and stays a number. */
static void add_user_cell(buffer *out, pz_text text) {
    if (text.size > 0 &&
        skip_json_number(text.bytes, text.bytes + text.size) == text.bytes + text.size) {
        put_char(out, ',');
        put_bytes(out, text.bytes, text.size);
    } else {
        csv_add_text(out, text);
    }
}

void add_meta_cells(buffer *out, const call *c) {
    const json_t *meta = json_object_get(c->item, "meta");
    if (json_is_string(meta)) {
        add_user_cell(out, pz_text_of(json_string_value(meta)));
    } else if (c->table) {
        for (size_t i = 0; i < c->table->other_count; i++) {
            const char *cell = json_string_value(json_object_get(meta, c->table->other_columns[i]));
            add_user_cell(out, pz_text_of(cell ? cell : ""));
        }
    } else if (c->prescan.meta_count > 0) {
        add_user_cell(out, meta_of(&c->prescan, c->item_index));
    }
}
