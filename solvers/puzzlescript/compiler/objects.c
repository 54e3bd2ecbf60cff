/* The objects. Each is a line of names, a line of colours, and perhaps the rows of a sprite. */
#include "puzzlescript/characters.h"
#include "puzzlescript/colours.h"
#include "puzzlescript/compiler/compiler.h"

static pz_puzzlescript_object *last_object(const ps_compiler *compiler) {
    return &compiler->objects.items[compiler->objects.count - 1];
}

/* A name that starts with a letter or a digit ends where those do. */
static bool next_name(pz_text *rest, pz_text *name) {
    *rest = trim_start(*rest);
    *name = (pz_text){rest->bytes, pz_ps_name_size(*rest)};
    *rest = text_after(*rest, name->size);
    return name->size > 0 || pz_next_word(rest, name);
}

/* Gives names to the last object. The first that it gets is its own. */
static bool read_names(ps_compiler *compiler, pz_text rest) {
    pz_puzzlescript_object *object = last_object(compiler);
    ps_fact id = (ps_fact)(compiler->objects.count - 1);
    for (pz_text name; next_name(&rest, &name);) {
        object->name = object->name ? object->name : pz_ps_keep_string(compiler, name);
        if (!object->name || !pz_ps_define_name(compiler, name, ONE_OBJECT, (ps_facts){&id, 1})) {
            return false;
        }
    }
    compiler->object_state = WANTS_COLOURS;
    return true;
}

static bool start_object(ps_compiler *compiler, pz_text names) {
    if (compiler->objects.count == PZ_PUZZLESCRIPT_MAX_OBJECTS) {
        return pz_ps_over_limit(compiler, "objects", PZ_PUZZLESCRIPT_MAX_OBJECTS);
    }
    if (pz_ps_name_size(names) == 0) {
        return pz_ps_warn(compiler, "ignored_line",
                          "%s is neither an object's name nor a row of its sprite, and is ignored.",
                          pz_quote(as_written(compiler, names)).string);
    }
    compiler->colour_count = 0;
    pz_puzzlescript_object object = {.layer = -1};
    return PZ_APPEND(&compiler->scratch, &compiler->objects, object) && read_names(compiler, names);
}

static void fill_sprite(pz_puzzlescript_object *object, uint32_t colour) {
    for (int i = 0; i < PZ_SPRITE_SIZE * PZ_SPRITE_SIZE; i++) {
        object->sprite[i / PZ_SPRITE_SIZE][i % PZ_SPRITE_SIZE] = colour;
    }
}

static bool read_colours(ps_compiler *compiler, pz_text rest) {
    for (; rest.size > 0; rest = trim_start(rest)) {
        pz_text word = {rest.bytes, span_before(rest, is_blank)};
        if (compiler->colour_count == MOST_COLOURS) {
            return pz_ps_bad_word(compiler, word, "is an eleventh colour; an object may have ten.");
        }
        if (!pz_ps_take_colour(&rest, compiler->palette,
                               &compiler->colours[compiler->colour_count++])) {
            return pz_ps_bad_word(compiler, word, "is not a colour, such as red or #ff0000.");
        }
    }
    fill_sprite(last_object(compiler), compiler->colours[0]);
    compiler->sprite_rows = 0;
    compiler->object_state = WANTS_SPRITE;
    return true;
}

/* A sprite ends with a fifth row that is whole, or else at a blank line. */
static bool read_sprite_row(ps_compiler *compiler, pz_text row) {
    if (compiler->sprite_rows == PZ_SPRITE_SIZE) {
        return true;
    }
    if (compiler->sprite_rows == 0) {
        fill_sprite(last_object(compiler), 0);
    }
    uint32_t *pixels = last_object(compiler)->sprite[compiler->sprite_rows++];
    size_t col = 0;
    for (size_t i = 0; i < row.size && col < PZ_SPRITE_SIZE; i++) {
        char c = row.bytes[i];
        if (is_digit(c) && c - '0' < compiler->colour_count) {
            pixels[col] = compiler->colours[c - '0'];
        } else if (c != '.' && !is_blank(c)) {
            return pz_ps_bad_word(compiler, first_character(text_after(row, i)),
                                  "is in a sprite, but is neither a dot nor the number, from 0, of "
                                  "one of the object's colours.");
        }
        col += !is_blank(c);
    }
    if (compiler->sprite_rows == PZ_SPRITE_SIZE && col == PZ_SPRITE_SIZE) {
        compiler->object_state = WANTS_NAME;
    }
    return true;
}

bool pz_ps_end_objects(ps_compiler *compiler) {
    if (compiler->object_state == WANTS_COLOURS) {
        compiler->line = compiler->names.items[compiler->names.count - 1].line;
        return pz_ps_error(compiler, "syntax_error",
                           "the object %s needs colours on the next line.",
                           pz_quote(pz_text_of(last_object(compiler)->name)).string);
    }
    compiler->object_state = WANTS_NAME;
    return true;
}

bool pz_ps_read_objects_line(ps_compiler *compiler, ps_line line) {
    if (line.is_blank) {
        return pz_ps_end_objects(compiler);
    }
    if (line.continues && compiler->objects.count > 0) {
        return compiler->object_state != WANTS_SPRITE
                   ? read_names(compiler, line.code)
                   : compiler->sprite_rows > 0 || read_colours(compiler, line.code);
    }
    if (compiler->object_state == WANTS_COLOURS) {
        return read_colours(compiler, line.code);
    }
    char first = line.code.bytes[0];
    if (compiler->object_state == WANTS_SPRITE &&
        (compiler->sprite_rows > 0 || first == '.' || is_digit(first))) {
        return read_sprite_row(compiler, line.code);
    }
    return start_object(compiler, line.code);
}
