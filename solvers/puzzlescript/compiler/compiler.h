/* The state of one compilation, and what its passes share. The text is read once, line by line, and
 * an error ends its line. Every function that returns a bool returns false after an error,
 * or when the budget stops it. */
#ifndef PZ_PUZZLESCRIPT_COMPILER_COMPILER_H
#define PZ_PUZZLESCRIPT_COMPILER_COMPILER_H

#include "core/budget_internal.h"
#include "puzzlescript/program.h"
#include "text/lines.h"
#include "text/reader.h"

typedef enum {
    PRELUDE,
    OBJECTS,
    LEGEND,
    SOUNDS,
    COLLISION_LAYERS,
    RULES,
    WIN_CONDITIONS,
    LEVELS,
    SECTION_COUNT
} ps_section;

/* A line of the game, in lower case. */
typedef struct {
    pz_text code;    /* with blanks in place of comments, and trimmed */
    pz_text leading; /* the start of `code`, as far as the first comment in it */
    bool is_blank;   /* it has nothing; or only comments, and then a blank */
    bool has_comment;
    bool has_stray_bracket; /* one that closes no comment */
    bool continues;         /* it starts with that, and so goes on with the object or layer above */
} ps_line;

/* A name stands for one object, for one of several ("or"), or for all of several ("and"). */
typedef enum { ONE_OBJECT, PROPERTY, AGGREGATE } ps_name_kind;

typedef struct {
    pz_text text;
    size_t line;
    ps_name_kind kind;
    ps_fact *objects; /* in the order of the definition, without repeats */
    size_t object_count;
    int layer; /* of all its objects; -1 if they have several */
} ps_name;

/* An index, by hash, of items that lie in an array. */
typedef struct {
    struct ps_slot {
        uint32_t hash, item_plus_one;
    } * slots;
    size_t capacity, count;
} ps_index;

enum {
    MOST_FACTS = PZ_PUZZLESCRIPT_MAX_OBJECTS + PS_MOVEMENTS * PZ_PUZZLESCRIPT_MAX_LAYERS,
    MOST_COLOURS = 10
};

typedef struct {
    uint64_t words[MOST_FACTS / 64];
} ps_fact_set;

typedef struct {
    pz_budget *budget;
    pz_report *report;
    pz_arena scratch;
    pz_puzzlescript *game;
    char *spare; /* what is left of the last block of kept memory */
    size_t spare_size;
    size_t expanded_size; /* see pz_ps_grow_program */

    pz_text original;
    char *lower; /* `original` in lower case, byte for byte */
    pz_text unread;
    size_t line, comment_depth;
    ps_section section;

    PZ_ARRAY(ps_name) names;
    ps_index name_index;

    int palette;
    pz_text background_colour;

    /* Objects are numbered as they are declared, and again by layer once the layers are read. */
    PZ_ARRAY(pz_puzzlescript_object) objects;
    int layer_count;

    enum { WANTS_NAME, WANTS_COLOURS, WANTS_SPRITE } object_state;
    uint32_t colours[MOST_COLOURS];
    int colour_count, sprite_rows;

    struct ps_rule_compiler *rules;
    ps_fact_set set_by_chance; /* the facts that `random` and `randomdir` choose among */

    PZ_ARRAY(ps_win_condition) win_conditions;

    PZ_ARRAY(pz_puzzlescript_level_heading) levels;
    PZ_ARRAY(char) level_rows; /* of the level that is being read */
    size_t level_width;
    const char *last_message;
} ps_compiler;

/* ---- compiler.c ---- */

/* These report an error on the current line, and return false. */
bool pz_ps_error(ps_compiler *compiler, const char *code, const char *format, ...) PZ_PRINTF(3);
bool pz_ps_over_limit(ps_compiler *compiler, const char *what, size_t limit);

/* Warns of something on the current line that is let pass. False only if there is no memory. */
bool pz_ps_warn(ps_compiler *compiler, const char *code, const char *format, ...) PZ_PRINTF(3);

/* Reports a syntax error: the quoted word, and then `problem`. */
bool pz_ps_bad_word(ps_compiler *compiler, pz_text word, const char *problem);

/* Memory that lives as long as the game, and copies in it. NULL if there is none. */
void *pz_ps_allocate(ps_compiler *compiler, size_t size);
void *pz_ps_keep(ps_compiler *compiler, const void *items, size_t count, size_t item_size);
const char *pz_ps_keep_string(ps_compiler *compiler, pz_text text);
#define PS_KEEP_ARRAY(compiler, array)                                                             \
    pz_ps_keep(compiler, (array).items, (array).count, sizeof *(array).items)

/* Counts words that names and rules expand to, against a limit on the time and memory they take. */
bool pz_ps_grow_program(ps_compiler *compiler, size_t words);

/* Lists a set, in kept memory. */
bool pz_ps_keep_facts(ps_compiler *compiler, const ps_fact_set *set, ps_facts *facts);
bool pz_ps_keep_objects_of(ps_compiler *compiler, const ps_name *name, ps_facts *objects);

static inline void add_fact(ps_fact_set *set, size_t fact) {
    set->words[fact / 64] |= UINT64_C(1) << fact % 64;
}

static inline bool has_fact(const ps_fact_set *set, size_t fact) {
    return set->words[fact / 64] >> fact % 64 & 1;
}

static inline void add_facts(ps_fact_set *set, ps_facts facts) {
    for (size_t i = 0; i < facts.count; i++) {
        add_fact(set, facts.items[i]);
    }
}

/* The objects of a name, which unlike other ps_facts are not sorted. */
static inline ps_facts objects_of(const ps_name *name) {
    return (ps_facts){name->objects, name->object_count};
}

/* ---- index.c ---- */

uint32_t pz_ps_hash(const void *bytes, size_t size);

/* Returns the item with this hash that `is_wanted`; -1 if there is none. */
typedef bool ps_item_test(const void *context, size_t item);
int pz_ps_index_find(const ps_index *index, uint32_t hash, ps_item_test *is_wanted,
                     const void *context);
bool pz_ps_index_add(pz_arena *arena, ps_index *index, uint32_t hash, size_t item);

/* ---- source.c ---- */

bool pz_ps_open_source(ps_compiler *compiler, pz_text text);

/* False at the end of the text. */
bool pz_ps_next_line(ps_compiler *compiler, ps_line *line);

/* A part of a line, as the game spells it. */
static inline pz_text as_written(const ps_compiler *compiler, pz_text text) {
    return (pz_text){compiler->original.bytes + (text.bytes - compiler->lower), text.size};
}

static inline bool is_text(pz_text text, const char *word) {
    return texts_equal(text, (pz_text){word, strlen(word)});
}

/* ---- names.c ---- */

/* NULL if there is no such name. pz_ps_known_name then reports it. */
const ps_name *pz_ps_find_name(const ps_compiler *compiler, pz_text text);
const ps_name *pz_ps_known_name(ps_compiler *compiler, pz_text text);

bool pz_ps_define_name(ps_compiler *compiler, pz_text text, ps_name_kind kind, ps_facts objects);
bool pz_ps_read_legend_line(ps_compiler *compiler, ps_line line);

/* ---- objects.c, layers.c and groups.c ---- */

bool pz_ps_read_objects_line(ps_compiler *compiler, ps_line line);
bool pz_ps_end_objects(ps_compiler *compiler);
bool pz_ps_read_layers_line(ps_compiler *compiler, ps_line line);
bool pz_ps_end_layers(ps_compiler *compiler);
bool pz_ps_read_rules_line(ps_compiler *compiler, ps_line line);
bool pz_ps_end_rules(ps_compiler *compiler);

/* ---- chance.c ---- */

/* Sets the summary's `chance_line` to 0 if it can prove that chance never affects a win. */
bool pz_ps_dismiss_harmless_chance(ps_compiler *compiler);

#endif
