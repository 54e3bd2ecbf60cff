/* A rule on its way from a line of text to the compiled rules that it stands for. */
#ifndef PZ_PUZZLESCRIPT_COMPILER_WRITTEN_RULE_H
#define PZ_PUZZLESCRIPT_COMPILER_WRITTEN_RULE_H

#include "puzzlescript/compiler/compiler.h"

/* The word before a name in a cell. The first five values are the movements. */
enum {
    NO_MODIFIER = PS_MOVEMENTS,
    STATIONARY,
    ABSENT,
    RANDOM_OBJECT,
    RANDOM_DIRECTION,
    /* Relative to the rule's direction: by how many quarter turns clockwise. */
    FORWARD,
    TURNED_RIGHT,
    BACKWARD,
    TURNED_LEFT,
    /* Each of these stands for one of several movements. */
    MOVING,
    ORTHOGONAL,
    HORIZONTAL,
    VERTICAL,
    PARALLEL,
    PERPENDICULAR,
    MODIFIER_COUNT
};

/* A modifier and its subject: an object, or the number of objects plus a property's place among
 * the names. An aggregate becomes a term for each of its objects. */
typedef struct {
    uint16_t modifier, subject;
} ps_term;

enum { BEFORE, AFTER, SIDES };

typedef struct {
    size_t first[SIDES], count[SIDES]; /* its terms on each side of the arrow */
    bool is_gap;
    bool ends_pattern;
} ps_written_cell;

typedef struct {
    bool is_late, is_rigid, is_random, joins_group;
    bool is_ignored; /* its brackets don't pair up */
    bool replaces;   /* it has patterns after the arrow */
    bool has_gap;
    const char *chance_word; /* NULL if it has none */
    unsigned commands;
    size_t pattern_count;
    int directions[DIRECTIONS], direction_count;
    PZ_ARRAY(ps_term) terms;
    PZ_ARRAY(ps_written_cell) cells;
} ps_written_rule;

/* A cell with definite terms, and what they compile to. */
typedef struct {
    size_t key_start, key_size; /* in `cell_keys` */
    const ps_cell *cell;        /* NULL if nothing can match it */
    int overlap[SIDES];         /* a subject that shares its layer with another there; else -1 */
    bool is_contradictory;      /* it asks for a fact and for its absence, which is no error */
} ps_known_cell;

typedef struct {
    size_t first_rule, line;
    int loop_to, rigid_tag;
    bool is_random;
} ps_open_group;

typedef struct {
    PZ_ARRAY(ps_rule) rules;
    PZ_ARRAY(ps_open_group) groups;
    size_t loop_start; /* the first group of the open loop */
} ps_open_phase;

typedef struct ps_rule_compiler {
    ps_written_rule written;

    PZ_ARRAY(ps_known_cell) known_cells;
    PZ_ARRAY(ps_term) cell_keys;
    ps_index cell_index;

    ps_open_phase early, late;
    size_t group_line; /* where the last group started; 0 before the first */
    bool group_is_random;
    size_t loop_line;  /* of the open `startloop`; else 0 */
    unsigned commands; /* of all the rules */
    int group_of_tag[PS_MAX_TAGS + 1];
    PZ_ARRAY(size_t) lines;
} ps_rule_compiler;

/* The property that a subject stands for; NULL if it is an object. */
static inline const ps_name *property_of(const ps_compiler *compiler, size_t subject) {
    size_t objects = compiler->game->summary.object_count;
    return subject < objects ? NULL : &compiler->names.items[subject - objects];
}

static inline pz_quotation quote_subject(const ps_compiler *compiler, size_t subject) {
    const ps_name *property = property_of(compiler, subject);
    return pz_quote(property ? property->text
                             : pz_text_of(compiler->game->summary.objects[subject].name));
}

/* The word for a modifier. */
const char *pz_ps_modifier_word(int modifier);

/* Reads a line into `written`. */
bool pz_ps_parse_rule(ps_compiler *compiler, pz_text line);

/* Adds the rules that `written` stands for to a phase. */
bool pz_ps_expand_rule(ps_compiler *compiler, ps_open_phase *phase);

/* Compiles a cell of `written`, from a copy of its terms in which every movement is definite and
 * every property lies in one layer. Returns its place in `known_cells`, or -1 on failure. Cells
 * that are written alike have the same place. */
int pz_ps_compile_cell(ps_compiler *compiler, const ps_term *terms, const ps_written_cell *cell);

#endif
