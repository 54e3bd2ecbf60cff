/* The collision layers, and all that waits for them: the objects' final numbers, the player, the
 * background and the characters that levels may use. */
#include "puzzlescript/characters.h"
#include "puzzlescript/compiler/compiler.h"

static bool separates_names(char c) {
    return is_blank(c) | (c == ',');
}

static bool put_in_last_layer(ps_compiler *compiler, pz_puzzlescript_object *object) {
    int earlier = object->layer;
    object->layer = compiler->layer_count - 1;
    return earlier < 0 || earlier == object->layer ||
           pz_ps_warn(compiler, "several_layers",
                      "%s is in an earlier layer too, but belongs only to the last that lists it.",
                      pz_quote(pz_text_of(object->name)).string);
}

bool pz_ps_read_layers_line(ps_compiler *compiler, ps_line line) {
    compiler->layer_count += !line.continues || compiler->layer_count == 0;
    if (compiler->layer_count > PZ_PUZZLESCRIPT_MAX_LAYERS) {
        return pz_ps_over_limit(compiler, "collision layers", PZ_PUZZLESCRIPT_MAX_LAYERS);
    }
    for (pz_text word; next_token(&line.code, separates_names, &word);) {
        const ps_name *name = pz_ps_known_name(compiler, word);
        if (!name || !pz_ps_grow_program(compiler, name->object_count)) {
            return false;
        }
        if (name->kind == AGGREGATE) {
            return pz_ps_bad_word(compiler, word,
                                  "is defined with \"and\", so its objects can't share a layer.");
        }
        for (size_t i = 0; i < name->object_count; i++) {
            if (!put_in_last_layer(compiler, &compiler->objects.items[name->objects[i]])) {
                return false;
            }
        }
    }
    return true;
}

/* Reports a problem on the line that defines a name. */
static bool bad_name(ps_compiler *compiler, const ps_name *name, const char *problem) {
    compiler->line = name->line;
    return pz_ps_bad_word(compiler, name->text, problem);
}

/* Gives the game its layers, and its objects in their order. Writes each object's new number. */
static bool sort_objects(ps_compiler *compiler, ps_fact *renumbered) {
    size_t layer_count = (size_t)compiler->layer_count;
    pz_puzzlescript_object *sorted = PS_KEEP_ARRAY(compiler, compiler->objects);
    ps_fact *numbers = pz_ps_allocate(compiler, compiler->objects.count * sizeof *numbers);
    ps_facts *layers = pz_ps_allocate(compiler, layer_count * sizeof *layers);
    if (!sorted || !numbers || !layers) {
        return false;
    }
    ps_fact count = 0;
    for (int layer = 0; layer < compiler->layer_count; layer++) {
        layers[layer] = (ps_facts){numbers + count, 0};
        for (size_t i = 0; i < compiler->objects.count; i++) {
            if (compiler->objects.items[i].layer == layer) {
                renumbered[i] = numbers[count] = count;
                sorted[count++] = compiler->objects.items[i];
                layers[layer].count++;
            }
        }
    }
    pz_puzzlescript *game = compiler->game;
    game->layers = layers;
    game->summary.objects = sorted;
    game->summary.object_count = count;
    game->summary.layer_count = layer_count;
    game->fact_count = count + PS_MOVEMENTS * layer_count;
    return pz_spend(compiler->budget, count * layer_count);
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
    const ps_name *player = pz_ps_find_name(compiler, pz_text_of("player"));
    const ps_name *background = pz_ps_find_name(compiler, pz_text_of("background"));
    if (!player || !background) {
        return pz_ps_error(compiler, "missing_name",
                           "the game needs \"%s\", as an object or in the legend.",
                           player ? "Background" : "Player");
    }
    if (background->layer < 0) {
        return bad_name(compiler, background, "must have all its objects in one layer.");
    }
    compiler->game->background = background->objects[0];
    compiler->game->player.needs_all = player->kind == AGGREGATE;
    return pz_ps_keep_objects_of(compiler, player, &compiler->game->player.objects);
}

static int compare_glyphs(const void *a, const void *b) {
    return (int)((const ps_glyph *)a)->character - (int)((const ps_glyph *)b)->character;
}

static bool list_glyphs(ps_compiler *compiler) {
    PZ_ARRAY(ps_glyph) glyphs = {0};
    for (size_t i = 0; i < compiler->names.count; i++) {
        const ps_name *name = &compiler->names.items[i];
        if (name->kind != PROPERTY && first_character(name->text).size == name->text.size) {
            ps_glyph glyph = {.character = pz_ps_fold_character(name->text)};
            if (!pz_ps_keep_objects_of(compiler, name, &glyph.objects) ||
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

bool pz_ps_end_layers(ps_compiler *compiler) {
    ps_fact renumbered[PZ_PUZZLESCRIPT_MAX_OBJECTS] = {0};
    bool ok = sort_objects(compiler, renumbered);
    for (size_t i = 0; ok && i < compiler->names.count; i++) {
        ok = renumber_name(compiler, &compiler->names.items[i], renumbered);
    }
    return ok && find_player_and_background(compiler) && list_glyphs(compiler);
}
