/* The descriptor of a puzzle: all that the generic operations need to know of it. Each folder of
 * server/puzzles/ defines one, and puzzles/list.c lists them. The routes, /v1/puzzles, batches,
 * jobs and the command line all follow from that list.
 *
 * `puzzle` in a hook is what the `read` hook returned. */
#ifndef API_PUZZLE_H
#define API_PUZZLE_H

#include "api/operation.h"
#include "puzzled/play.h"

/* A puzzle as a game, with the moves that a user has made in it. See moves_input.h. */
struct user_game {
    pz_game game;
    pz_played played;
    pz_on_illegal on_illegal;
    const char *start_fault; /* of a path that is illegal before its first move */
    bool includes_position;
    buffer own_members; /* from the puzzle's `show_replay` hook */
};

/* A legal solution to draw. One of `letters` and `cells` is set; the cells begin with the start. */
typedef struct {
    const char *letters;
    const pz_pos *cells;
    size_t count; /* of the letters or cells */
    pz_replay replay;
} user_solution;

/* The sentence that explains a code of pz_replay. */
typedef struct {
    const char *code, *sentence;
} move_error;

typedef struct picture picture;
typedef struct generator_descriptor generator_descriptor;

struct puzzle_descriptor {
    const char *name, *summary;
    const char *const *fields;              /* its own request fields; ends in NULL */
    const char *board_field;                /* the field that a text body stands for */
    bool board_holds_many;                  /* that field may be a whole collection */
    const char *matrix_field;               /* optional: a field with a large matrix of numbers */
    const char *limits;                     /* a JSON object, for /v1/puzzles */
    size_t most_lines;                      /* optional: of a text, if its boards are small */
    const char *example;                    /* a solve request that works */
    const operation *const *own_operations; /* optional; ends in NULL */
    const move_error *move_errors;          /* optional: its own codes; ends in a NULL code */
    bool solution_is_positions; /* a result's `solution` is not letters, but the words of `path` */
    int cost_decimals;          /* 1 if the library counts costs in tenths */

    /* Reads the board and the puzzle's own options. On failure it notes every error that it can
     * find, and returns NULL. */
    const void *(*read)(call *c);

    /* Optional: whether a body is one of the puzzle's binary formats, and must not be decoded. */
    bool (*is_binary)(pz_text body);

    /* Optional: whether a body in JSON is a file that holds the board, and not a request. */
    bool (*is_json_file)(pz_text body);

    /* Optional: the fields whose texts people keep in files beside the body's, ending in NULL.
     * Optional too: the one that a file stands for, told from its start, or NULL if it is for none.
     */
    const char *const *companion_fields;
    const char *(*companion_field)(pz_text file);

    /* Optional: sets the call's `file_items`, if such a file holds a batch's items. */
    bool (*read_items)(call *c);

    /* Optional: changes the text of a board before anything is read from it, as a legend does. */
    bool (*prepare_text)(call *c, pz_text *text);

    /* Optional: finds the boards in a text of many. Each is then read as a call's `board`. */
    bool (*find_boards)(call *c, pz_text text, pz_collection *collection);

    /* Optional, for a puzzle whose whole board can look like one row of another: whether the
     * elements of an array that was sent to `batch` are boards, and not the rows of one. */
    bool (*is_list_of_boards)(call *c, const json_t *array);

    /* Optional: reads once what the items of a batch have in common, into the call's `shared`. */
    bool (*read_shared)(call *c);

    /* Optional: appends the keys, each a `digest`, of the stored objects that a request for a job
     * needs, in any of its items. The job holds them until it ends. See object_store.h. */
    bool (*list_objects)(call *c, buffer *keys);

    pz_result (*solve)(pz_budget *budget, const void *puzzle);

    /* Optional: a solve that starts from a call's `best_solution`, and is no worse than it. */
    pz_result (*improve)(pz_budget *budget, const void *puzzle, const char *solution);

    /* Optional: whether the request asks for any solution, and not for the cheapest. */
    bool (*wants_any_solution)(const void *puzzle);

    /* Optional: writes bytes that are equal only for puzzles with the same proven result, which is
     * then cached. It writes nothing for a puzzle whose result would hold more than the cache
     * copies: `reason`, `path` and `solution`. */
    void (*write_cache_key)(buffer *key, const void *puzzle);

    /* Optional: whether the request itself holds a better solution than this cached one. Two
     * optimal solutions may differ in a second count. */
    bool (*holds_better)(const void *puzzle, const pz_result *cached);

    /* Optional: adds the puzzle's own members to the JSON of a result, whatever its status. */
    void (*write_result)(buffer *out, const void *puzzle, const pz_result *result);
    bool writes_any_result; /* that hook also takes a result from a position after the start */

    /* Optional: its own columns for a result in CSV, as for an operation. */
    const char *csv_columns;
    void (*write_csv)(buffer *out, const void *puzzle, const pz_result *result);

    const generator_descriptor *generator; /* optional: for `generate`; see generator.h */

    /* Optional: a batch as a collection file of this puzzle. */
    const batch_format *pack_format;

    /* Writes the puzzle's size and counts as JSON members, for `validate`. */
    void (*describe)(buffer *out, const void *puzzle);

    /* Optional: writes the member "board", as a JSON request would give it, for `validate`. If the
     * board has errors `puzzle` is NULL, and the hook writes what it can. False if the budget stops
     * it. */
    bool (*write_board)(buffer *out, call *c, const void *puzzle);

    /* Optional: writes members beside those boards, for what they have in common. */
    void (*write_common_to_boards)(buffer *out, const call *c);

    /* The puzzle as a game, on which verify, hint, analyze and grade work. Its `rules` are NULL on
     * failure. */
    pz_game (*game)(call *c, const void *puzzle);

    /* For a game whose moves are not letters: the cell at which a solution's path begins. */
    pz_pos (*path_start)(const void *puzzle);

    /* Optional, for such a game: reads a field that has the form of a result's `path`. If the path
     * is empty, or illegal at its start, it sets `fault` to a code of pz_replay. */
    bool (*read_path)(call *c, const char *field, const void *puzzle, pz_cells *path,
                      const char **fault);

    /* Optional: adds the puzzle's own members to the JSON of `verify` and `grade`. */
    void (*write_replay)(buffer *out, const void *puzzle, const user_game *game);

    /* Optional: the same for members that take work, and the fields that ask for them, which end in
     * NULL. It runs as soon as the moves have been played. False on failure. */
    bool (*show_replay)(buffer *members, call *c, const void *puzzle);
    const char *const *replay_fields;

    /* Optional: writes the members of "position". `text` is that position as the rules write it. */
    void (*write_position)(buffer *out, const void *puzzle, const user_game *game,
                           const char *text);

    /* Optional: after the search of `analyze`, writes JSON members to add to its reply. False if it
     * refuses the call, or the budget stops it. */
    bool (*analyze)(buffer *members, call *c, const void *puzzle, const pz_result *result);

    /* Optional: replaces that operation, for a puzzle with columns of its own. See analyze.h. */
    const operation *own_analyze;

    /* Draws the puzzle, and a legal solution, which may be empty. See picture.h. */
    bool (*draw)(picture *p, const void *puzzle, const user_solution *solution);

    /* Optional, for `show_faults`: reads a board that `read` has refused, as it was written, or
     * returns NULL; and draws that board with its faults marked. */
    const void *(*read_faulty)(call *c);
    bool (*draw_faulty)(picture *p, const void *board);

    /* Optional: state that all requests share, such as a cache. api_puzzle_state returns it.
     * `create_state` returns NULL only if there is no memory. */
    void *(*create_state)(const api_service *service);
    void (*free_state)(void *state);
    size_t (*cache_bytes)(const void *state); /* the memory that it holds now */
};

/* Whether the board field is a whole puzzle, so that a bare JSON array can stand for it. */
static inline bool takes_bare_board(const puzzle_descriptor *puzzle) {
    return puzzle->board_holds_many || puzzle->matrix_field;
}

static inline bool is_companion_field(const puzzle_descriptor *puzzle, pz_text name) {
    for (const char *const *field = puzzle->companion_fields; field && *field; field++) {
        if (strlen(*field) == name.size && memcmp(*field, name.bytes, name.size) == 0) {
            return true;
        }
    }
    return false;
}

/* Every puzzle, and then NULL. */
extern const puzzle_descriptor *const PUZZLES[];

/* The puzzle's operations by number: those that every puzzle has, then its own, then NULL. */
const operation *operation_of(const puzzle_descriptor *puzzle, size_t index);

/* Its POST operation of that name; NULL if it has none. */
const operation *operation_named(const puzzle_descriptor *puzzle, const char *name);

/* The `read` hook of an operation whose input is just the call's puzzle. */
const void *read_puzzle_input(call *c);

#endif
