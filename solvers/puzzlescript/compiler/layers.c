/* The collision layers, and all that waits for them: the objects' final numbers, the player, the
 * background and the characters that levels may use. */
#include "puzzlescript/characters.h"
#include "puzzlescript/compiler/compiler.h"

static bool separates_names(char c) {
    return is_blank(c) | (c == ',');
}

bool ps_read_layers_line(ps_compiler *compiler, ps_line line) {
    if (compiler->layers.count == PZ_PUZZLESCRIPT_MAX_LAYERS) {
        return ps_over_limit(compiler, "collision layers", PZ_PUZZLESCRIPT_MAX_LAYERS);
    }
    int layer = (int)compiler->layers.count;
    ps_fact members[PZ_PUZZLESCRIPT_MAX_OBJECTS];
    size_t count = 0;
    for (pz_text word; next_token(&line.code, separates_names, &word);) {
        const ps_name *name = ps_known_name(compiler, word);
        if (!name || !ps_grow_program(compiler, name->object_count)) {
            return false;
        }
        if (name->kind == AGGREGATE) {
            return ps_bad_word(compiler, word,
                               "is defined with \"and\", so its objects can't share a layer.");
        }
        for (size_t i = 0; i < name->object_count; i++) {
            pz_puzzlescript_object *object = &compiler->objects.items[name->objects[i]];
            if (object->layer != layer) {
                compiler->has_object_in_two_layers |= object->layer >= 0;
                object->layer = layer;
                members[count++] = name->objects[i];
            }
        }
    }
    ps_facts kept = {ps_keep(compiler, members, count, sizeof *members), count};
    return kept.items && PZ_APPEND(&compiler->scratch, &compiler->layers, kept);
}

/* Reports a problem on the line that defines a name. */
static bool bad_name(ps_compiler *compiler, const ps_name *name, const char *problem) {
    compiler->line = name->line;
    return ps_bad_word(compiler, name->text, problem);
}

/* Gives the game its objects in the order of their layers, and writes each one's new number. */
static bool sort_objects(ps_compiler *compiler, ps_fact *renumbered) {
    pz_puzzlescript_object *sorted = PS_KEEP_ARRAY(compiler, compiler->objects);
    if (!sorted) {
        return false;
    }
    size_t count = 0;
    for (size_t layer = 0; layer < compiler->layers.count; layer++) {
        ps_facts members = compiler->layers.items[layer];
        for (size_t i = 0; i < members.count; i++) {
            if (compiler->objects.items[members.items[i]].layer == (int)layer) {
                renumbered[members.items[i]] = (ps_fact)count;
                sorted[count++] = compiler->objects.items[members.items[i]];
            }
        }
    }
    pz_puzzlescript *game = compiler->game;
    game->summary.objects = sorted;
    game->summary.object_count = count;
    game->summary.layer_count = compiler->layers.count;
    game->fact_count = count + PS_MOVEMENTS * compiler->layers.count;
    return true;
}

static bool renumber_layers(ps_compiler *compiler, const ps_fact *renumbered) {
    for (size_t layer = 0; layer < compiler->layers.count; layer++) {
        ps_facts *members = &compiler->layers.items[layer];
        ps_fact_set set = {0};
        for (size_t i = 0; i < members->count; i++) {
            add_fact(&set, renumbered[members->items[i]]);
        }
        if (!ps_keep_facts(compiler, &set, members)) {
            return false;
        }
    }
    compiler->game->layers = PS_KEEP_ARRAY(compiler, compiler->layers);
    return compiler->game->layers != NULL;
}

static bool renumber_name(ps_compiler *compiler, ps_name *name, const ps_fact *renumbered) {
    ps_fact_set layers = {0};
    for (size_t i = 0; i < name->object_count; i++) {
        int layer = compiler->objects.items[name->objects[i]].layer;
        if (layer < 0) {
            return bad_name(compiler, name, "is in no collision layer.");
        }
        if (name->kind == AGGREGATE && has_fact(&layers, (size_t)layer)) {
            return bad_name(compiler, name, "joins objects that share a collision layer.");
        }
        add_fact(&layers, (size_t)layer);
        name->layer = i == 0 || name->layer == layer ? layer : -1;
        name->objects[i] = renumbered[name->objects[i]];
    }
    return true;
}

static bool find_player_and_background(ps_compiler *compiler) {
    const ps_name *player = ps_find_name(compiler, pz_text_of("player"));
    const ps_name *background = ps_find_name(compiler, pz_text_of("background"));
    if (!player || !background) {
        return ps_error(compiler, "missing_name",
                        "the game needs \"%s\", as an object or in the legend.",
                        player ? "Background" : "Player");
    }
    if (background->layer < 0) {
        return bad_name(compiler, background, "must have all its objects in one layer.");
    }
    compiler->game->background = background->objects[0];
    compiler->game->player.needs_all = player->kind == AGGREGATE;
    return ps_keep_objects_of(compiler, player, &compiler->game->player.objects);
}

static int compare_glyphs(const void *a, const void *b) {
    return (int)((const ps_glyph *)a)->character - (int)((const ps_glyph *)b)->character;
}

static bool list_glyphs(ps_compiler *compiler) {
    PZ_ARRAY(ps_glyph) glyphs = {0};
    for (size_t i = 0; i < compiler->names.count; i++) {
        const ps_name *name = &compiler->names.items[i];
        if (name->kind != PROPERTY && first_character(name->text).size == name->text.size) {
            ps_glyph glyph = {.character = ps_fold_character(name->text)};
            if (!ps_keep_objects_of(compiler, name, &glyph.objects) ||
                !PZ_APPEND(&compiler->scratch, &glyphs, glyph)) {
                return false;
            }
        }
    }
    ps_glyph *kept = PS_KEEP_ARRAY(compiler, glyphs);
    if (kept) {
        qsort(kept, glyphs.count, sizeof *kept, compare_glyphs);
    }
    compiler->game->glyphs = kept;
    compiler->game->glyph_count = glyphs.count;
    return kept != NULL;
}

bool ps_end_layers(ps_compiler *compiler) {
    ps_fact renumbered[PZ_PUZZLESCRIPT_MAX_OBJECTS] = {0};
    bool ok = sort_objects(compiler, renumbered) && renumber_layers(compiler, renumbered);
    for (size_t i = 0; ok && i < compiler->names.count; i++) {
        ok = renumber_name(compiler, &compiler->names.items[i], renumbered);
    }
    return ok && find_player_and_background(compiler) && list_glyphs(compiler);
}
