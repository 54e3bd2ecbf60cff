/* A compiled PuzzleScript game, and the exact meaning of a turn.
 *
 * The state of a cell is a set of facts. A fact is an object, or one of the five movements of a
 * collision layer: a movement belongs to the layer, whichever object is there, if any. Rules are
 * expanded until they hold only lists of facts, with no relative direction and no variable.
 *
 * A TURN, with a key or without one:
 *  1. A key adds its movement, in each cell that `player` matches, to the layer of each of the
 *     player's objects that is there.
 *  2. The `early` rules run: see ps_phase.
 *  3. Movement. Sweep the cells in column order (down each column, from the left one), and in each
 *     cell the layers from 0, until a sweep does nothing. An action is just removed. A direction
 *     succeeds if the next cell is on the board and has none of the layer's objects: the layer's
 *     objects, if any, go there and the movement is removed.
 *  4. In each cell, the first layer that still has a movement and has a rigid tag bans the tag's
 *     group. All movements and tags are then removed. If a group was newly banned, the board goes
 *     back to the end of step 1, the commands are forgotten, and step 2 runs without the banned
 *     groups.
 *  5. The `late` rules run.
 *  6. Under `require_player_movement`, if step 1 marked some cells and each of them still holds one
 *     of the player's objects, the turn is undone and ends. So it is after the command `cancel`.
 *     Neither tests the win.
 *  7. After `restart`, all other commands are forgotten, and the board becomes the checkpoint, at
 *     first the level as drawn. Under `run_rules_on_level_start` an opening turn follows, and
 *     its `again`, if any, stands for that of step 10.
 *  8. The level is won after `win`, or if there are win conditions and all hold. That ends play.
 *  9. `checkpoint` saves the board.
 * 10. After `again`, if the objects are not as they were before this turn, a turn without a key
 *     follows. If that turn changes no object and gives neither `win` nor `restart`, it skips
 *     step 8.
 *
 * An opening turn has no key and skips step 8, but the `again` turns that follow it are ordinary
 * ones. It skips step 7 too: a `restart` there does nothing.
 *
 * Commands gather through the turn. A rule with `cancel` or `restart` replaces all earlier ones,
 * and later rules then add none, except that `cancel` still replaces `restart`. */
#ifndef PZ_PUZZLESCRIPT_PROGRAM_H
#define PZ_PUZZLESCRIPT_PROGRAM_H

#include "core/direction.h"
#include "puzzled/puzzlescript.h"

/* The movements, and the keys: the four directions, and then the action. */
enum { PS_ACTION = DIRECTIONS, PS_MOVEMENTS };
#define PS_KEY_LETTERS "lurdx"

enum { PS_MAX_PASSES = 200, PS_MAX_JUMPS = 200, PS_MAX_TAGS = 30 };

/* An object's place in the summary's `objects`, or a ps_movement_fact. */
typedef uint16_t ps_fact;

/* In ascending order, so objects come first. */
typedef struct {
    const ps_fact *items;
    size_t count;
} ps_facts;

/* One cell of a rule. Rules share equal cells. */
typedef struct {
    /* It matches if it has all of `required`, none of `forbidden`, and one of each `any_of`. */
    ps_facts required, forbidden;
    const ps_facts *any_of; /* objects only */
    size_t any_of_count;

    /* It is replaced by removing `removed` and adding `added`, which have no fact in common. That
     * is a change if the cell differs afterwards. */
    ps_facts removed, added;

    /* Layer numbers, in a rigid rule only. Unless all these layers of the cell have rigid tags,
     * each gets the group's `rigid_tag` ORed into its tag, and that is a change too. */
    ps_facts tagged_layers;
} ps_cell;

/* The cells between two brackets, which lie one after another in the rule's direction. */
typedef struct {
    const ps_cell *const *cells; /* without the ellipses */
    int cell_count;
    int gap_count;     /* ellipses: at most two. Each skips 0 or more cells of the board */
    int gap_before[2]; /* the place in `cells` that each comes before; never 0 or `cell_count` */
} ps_pattern;

enum {
    PS_AGAIN = 1,
    PS_CANCEL = 2,
    PS_CHECKPOINT = 4,
    PS_RESTART = 8,
    PS_WIN = 16,
    PS_OUTPUT = 32 /* a sound or a message, which does nothing */
};

/* Running a rule:
 *  1. List the matches of each pattern, by the place of its first cell: in row order if the rule is
 *     horizontal, and in column order if it is vertical (ascending even for LEFT and UP). At one
 *     place, shorter first gaps come first, and then shorter second gaps.
 *  2. If every pattern has a match, the rule gives its commands, even if it changes nothing.
 *  3. Take each combination of one match of each pattern, the first pattern's varying fastest. If
 *     all its patterns still match, replace their cells, pattern by pattern and cell by cell.
 *     Matches that appear meanwhile wait for the next run. */
typedef struct {
    const ps_pattern *patterns;
    int pattern_count;
    int direction; /* LEFT and UP only in a rule with an ellipsis; others are turned round */
    unsigned commands;
    size_t line;
    bool by_chance; /* it has the word `random` or `randomdir`, or its group does */
} ps_rule;

/* A group runs its rules in order, in passes, until a pass changes nothing or PS_MAX_PASSES are
 * done. It has changed something if any pass has. */
typedef struct {
    const ps_rule *rules;
    size_t rule_count;
    int loop_to;    /* the group to jump back to, if this one ends a loop; else -1 */
    int rigid_tag;  /* from 1 if the group has a rigid rule; else 0 */
    bool is_random; /* instead, only the first combination of the first rule that matches is run */
} ps_group;

/* The groups run in order. After a group with a `loop_to`, banned or not, the phase jumps there if
 * any group has changed something since the last jump, or since the phase began. All its loops
 * share one count: in place of jump number PS_MAX_JUMPS + 1, the whole phase ends. */
typedef struct {
    const ps_group *groups;
    size_t group_count;
} ps_phase;

/* A test of a cell: it has one of the objects, or with `needs_all` every one. With `needs_all` and
 * no objects, every cell passes. */
typedef struct {
    ps_facts objects;
    bool needs_all;
} ps_test;

/* No cell passes both tests; some cell does; or all that pass `subject` pass `on`. */
typedef enum { PS_NO, PS_SOME, PS_ALL } ps_quantifier;

typedef struct {
    ps_quantifier quantifier;
    ps_test subject, on;
} ps_win_condition;

/* A character of the legend that a level may use. */
typedef struct {
    uint32_t character; /* a code point, in lower case */
    ps_facts objects;
} ps_glyph;

struct pz_puzzlescript {
    pz_puzzlescript_summary summary;
    size_t fact_count;

    const ps_facts *layers; /* each one's objects, whose numbers are consecutive */

    ps_test player;
    ps_phase early, late;
    const ps_win_condition *win_conditions;
    size_t win_condition_count;

    const int *group_of_tag; /* for tags 1 to `tag_count`, a place in `early`; others ban nothing */
    int tag_count;

    bool requires_player_movement, runs_rules_on_level_start;
    bool keeps_checkpoint; /* it has both `checkpoint` and `restart`, so positions hold one */

    const ps_glyph *glyphs; /* in ascending order */
    size_t glyph_count;
    int background; /* the object that fills the background layer, unless a level shows another */
    pz_puzzlescript_lines rule_lines;
};

static inline ps_fact ps_movement_fact(const pz_puzzlescript *game, int layer, int movement) {
    return (ps_fact)(game->summary.object_count + (size_t)(layer * PS_MOVEMENTS + movement));
}

/* A position is an array of uint64_t: a word that is 1 if the level is won and else 0; a plane for
 * each object; and under `keeps_checkpoint` the checkpoint's planes. A plane has a bit for each
 * cell, in column order: cell i = col * rows + row is bit i % 64 of word i / 64. Spare bits are 0.
 */
enum { PS_WON_WORD, PS_FIRST_PLANE_WORD };

static inline size_t ps_plane_words(const pz_puzzlescript_level *level) {
    return ((size_t)level->rows * (size_t)level->cols + 63) / 64;
}

#endif
