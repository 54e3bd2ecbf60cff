#include "random_game.h"

#include "puzzlescript/program.h"

#define PICK(w, words) ((words)[random_between((w)->random, 0, COUNT(words) - 1)])

typedef struct {
    pz_random *random;
    char *text;
    size_t length, size;
} writer;

/* What one side of a rule says of a cell: a movement and a name for each of two layers. */
typedef struct {
    const char *prefix[2], *name[2];
} cell_text;

static void add(writer *w, const char *words) {
    w->length += (size_t)snprintf(w->text + w->length, w->size - w->length, "%s ", words);
    REQUIRE(w->length < w->size, "the game is too long");
}

static bool chance(writer *w, int percent) {
    return random_chance(w->random, percent);
}

static void maybe_add(writer *w, int percent, const char *words) {
    if (chance(w, percent)) {
        add(w, words);
    }
}

static const char *random_name(writer *w, int which, bool may_be_property) {
    static const char *const SOLID[] = {"Hero", "Twin", "Crate", "Crate", "Ball", "Wall"};
    static const char *const FLAT[] = {"Target", "Ice", "Shade", "Glow"};
    static const char *const SOLID_SETS[] = {"Player", "Player", "Thing", "Solid"};
    static const char *const FLAT_SETS[] = {"Floor", "Mark"};
    if (may_be_property && chance(w, 45)) {
        return which == 0 ? PICK(w, SOLID_SETS) : PICK(w, FLAT_SETS);
    }
    return which == 0 ? PICK(w, SOLID) : PICK(w, FLAT);
}

static const char *random_movement(writer *w, bool is_late) {
    static const char *const MOVEMENTS[] = {">", ">", ">",    ">",      "<",
                                            "^", "v", "down", "action", "stationary"};
    return !is_late && chance(w, 45) ? PICK(w, MOVEMENTS) : "";
}

static void choose_cell(writer *w, bool is_late, cell_text *left, cell_text *right) {
    for (int i = 0; i < 2; i++) {
        bool is_named = chance(w, i == 0 ? 75 : 25);
        left->name[i] = right->name[i] = is_named ? random_name(w, i, true) : "";
        left->prefix[i] = right->prefix[i] = "";
        if (is_named) {
            left->prefix[i] = right->prefix[i] =
                chance(w, 15) ? "no" : random_movement(w, is_late || (i == 1 && chance(w, 70)));
        }
        int change = random_between(w->random, 0, 99);
        if (change < 15) {
            right->name[i] = random_name(w, i, false);
            right->prefix[i] = chance(w, 10) ? "no" : random_movement(w, is_late);
        } else if (change < 22) {
            right->name[i] = right->prefix[i] = "";
        } else if (change < 60 && is_named && strcmp(left->prefix[i], "no") != 0) {
            right->prefix[i] = random_movement(w, is_late);
        }
    }
}

static void add_cell(writer *w, const char *before, const cell_text *cell) {
    add(w, before);
    for (int i = 0; i < 2; i++) {
        add(w, cell->prefix[i]);
        add(w, cell->name[i]);
    }
}

static void add_patterns(writer *w, bool is_late) {
    char right_text[1024];
    writer right = {w->random, right_text, 0, sizeof right_text};
    int patterns = chance(w, 75) ? 1 : random_between(w->random, 2, 3);
    for (int p = 0; p < patterns; p++) {
        int cells = random_between(w->random, 1, patterns == 1 ? 3 : 2);
        for (int c = 0; c < cells; c++) {
            const char *between = patterns < 3 && chance(w, 12) ? "| ... |" : "|";
            cell_text sides[2];
            choose_cell(w, is_late, &sides[0], &sides[1]);
            add_cell(w, c == 0 ? "[" : between, &sides[0]);
            add_cell(&right, c == 0 ? "[" : between, &sides[1]);
        }
        add(w, "]");
        add(&right, "]");
    }
    add(w, "->");
    add(w, right_text);
}

static void add_group(writer *w, bool is_late) {
    static const char *const DIRECTIONS[] = {"left", "up", "right", "down", "horizontal"};
    static const char *const COMMANDS[] = {"again",  "again",   "again",      "again", "cancel",
                                           "cancel", "restart", "checkpoint", "win",   "sfx0"};
    static const char *const IDIOMS[] = {
        "[ > Player | Thing ] -> [ > Player | > Thing ]\n",
        "rigid [ > Solid | Thing ] -> [ > Solid | > Thing ]\n",
        "[ left Player ] -> [ left Twin ]\n[ right Player ] -> [ right Hero ]\n",
        "[ Shade ] -> [ ]\ndown [ Thing | no Solid ] -> [ Thing | Shade ]\n",
        "down [ stationary Ball | no Solid ] -> [ down Ball | ] again\n",
        "[ moving Player ] [ Ball ] -> [ moving Player ] [ moving Ball ]\n"};
    if (!is_late && chance(w, 35)) {
        add(w, PICK(w, IDIOMS));
        return;
    }
    for (bool is_first = true; is_first || chance(w, 20); is_first = false) {
        add(w, is_first ? "" : "+");
        maybe_add(w, is_first ? 6 : 0, "random");
        add(w, is_late ? "late" : "");
        maybe_add(w, is_late ? 0 : 10, "rigid");
        maybe_add(w, 35, PICK(w, DIRECTIONS));
        add_patterns(w, is_late);
        maybe_add(w, 25, PICK(w, COMMANDS));
        add(w, "\n");
    }
}

static void add_rules(writer *w) {
    for (int i = random_between(w->random, 1, 5); i > 0; i--) {
        bool is_late = chance(w, 25);
        bool is_loop = chance(w, 8);
        add(w, is_loop ? "startloop\n" : "");
        add_group(w, is_late);
        if (is_loop) {
            add_group(w, is_late);
            add(w, "endloop\n");
        }
    }
}

static void add_level(writer *w, int longest_side) {
    static const char GLYPHS[] = "............##**oottiis@pq";
    int rows = random_between(w->random, 2, longest_side);
    int cols = random_between(w->random, 3, longest_side);
    int player = random_between(w->random, 0, rows * cols - 1);
    for (int cell = 0; cell < rows * cols; cell++) {
        int glyph = random_between(w->random, 0, (int)strlen(GLYPHS) - (chance(w, 25) ? 1 : 3));
        w->text[w->length++] = (char)(cell == player ? 'p' : GLYPHS[glyph]);
        if (cell % cols == cols - 1) {
            w->text[w->length++] = '\n';
        }
    }
    w->text[w->length] = '\0';
}

static void write_game(writer *w, int longest_side) {
    static const char *const CONDITIONS[] = {"all Target on Crate\n",
                                             "all Thing on Floor\n",
                                             "some Player on Target\n",
                                             "no Ball\n",
                                             "no Crate on Ice\n",
                                             "all Player on Target\n",
                                             "some Glow\n",
                                             "all Crate on Target\n"};
    maybe_add(w, 25, "run_rules_on_level_start\n");
    maybe_add(w, 15, "require_player_movement\n");
    maybe_add(w, 40, "noaction\n");
    add(w, "\nOBJECTS\nBackground .\nred\n\nHero p\nred\n\nTwin q\nred\n\nCrate *\nred\n\n"
           "Ball o\nred\n\nWall #\nred\n\nTarget t\nred\n\nIce i\nred\n\nShade s\nred\n\n"
           "Glow\nred\n\nLEGEND\n@ = Crate and Target\nPlayer = Hero or Twin\n"
           "Thing = Crate or Ball\nSolid = Player or Thing or Wall\nFloor = Target or Ice\n"
           "Mark = Ice or Glow\nSOUNDS\nsfx0 123\nCOLLISIONLAYERS\nBackground\nTarget, Ice");
    maybe_add(w, 5, ", Ball");
    add(w, "\nHero, Twin, Crate, Ball, Wall\nShade");
    add(w, chance(w, 50) ? "\nGlow\nRULES\n" : ", Glow\nRULES\n");
    add_rules(w);
    add(w, "WINCONDITIONS\n");
    add(w, PICK(w, CONDITIONS));
    maybe_add(w, 30, PICK(w, CONDITIONS));
    add(w, "LEVELS\n");
    w->length--;
    add_level(w, longest_side);
}

void make_random_game(random_game *game, pz_random *random, int longest_side) {
    pz_report report = {0};
    for (int tries = 0; tries < 100; tries++) {
        write_game(&(writer){random, game->text, 0, sizeof game->text - 1024}, longest_side);
        const pz_puzzlescript *compiled =
            pz_puzzlescript_compile(budget, pz_text_of(game->text), &report);
        if (compiled && pz_puzzlescript_pick_level(budget, compiled, 1, &game->level, &report)) {
            ((pz_puzzlescript *)compiled)->summary.chance_line = 0;
            return;
        }
        report = (pz_report){0};
    }
    REQUIRE(false, "no random game compiles, such as\n%s", game->text);
}
