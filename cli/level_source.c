/* Loads the viewer's levels: numbered maps through the library, and the levels of a file through
 * the same reader as the API. */
#include "level_source.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/input/request_body.h"
#include "console.h"
#include "puzzles/sokoban/sokoban_descriptor.h"

static bool is_number(const char *word) {
    return *word && strlen(word) < 10 && !word[strspn(word, "0123456789")];
}

bool open_level_source(level_source *s, const command *c) {
    if (!c->words[0] || c->words[1]) {
        complain("%s takes the number of a map, from 0 to %d, or one file", c->verb,
                 PZ_SOKOBAN_LAST_MAP);
        return false;
    }
    *s = (level_source){
        .command = c, .file = {.budget = c->budget}, .is_file = !is_number(c->words[0])};
    const char *number = s->is_file ? "1" : c->words[0];
    bool has_other_flag = c->output != NULL;
    for (const query_option *flag = c->options; flag < c->options + c->option_count; flag++) {
        if (s->is_file && strcmp(flag->name, "charset") == 0) {
            s->charset = flag->value;
        } else if (s->is_file && strcmp(flag->name, "index") == 0 && is_number(flag->value)) {
            number = flag->value;
        } else {
            has_other_flag = true;
        }
    }
    if (has_other_flag) {
        complain("%s takes only --levels-dir, and with a file --index N and --charset", c->verb);
        return false;
    }
    s->number = (int)strtol(number, NULL, 10);
    return !s->is_file || read_input(c->words[0], &s->file);
}

static loaded_level load_from_file(const level_source *s, pz_budget *budget, int number) {
    static const api_service service = {.max_time_ms = DEFAULT_TIME_MS};
    char index[16];
    (void)snprintf(index, sizeof index, "%d", number);
    const api_request request = {.service = &service,
                                 .route = {.operation = &SOLVE, .puzzle = &SOKOBAN},
                                 .body = buffer_text(&s->file),
                                 .charset = s->charset,
                                 .query = &(query_option){"index", index},
                                 .query_count = 1,
                                 .received_ns = pz_now_ns()};
    call c;
    bool is_open = call_open(&c, &request, budget);
    const sokoban_puzzle *puzzle = is_open ? SOKOBAN.read(&c) : NULL;
    loaded_level loaded = {.level = puzzle ? puzzle->level : NULL, .report = c.problem.report};
    if (is_open && !puzzle) {
        c.problem = (problem){0};
        loaded.faulty = SOKOBAN.read_faulty(&c);
    }
    pz_budget_set_deadline(budget, INT64_MAX);
    pz_text title = c.board ? c.board->title : (pz_text){0};
    (void)snprintf(loaded.label, LABEL_SIZE, "%s, level %d%s%.*s", s->command->words[0], number,
                   title.size ? ": " : "", (int)title.size, title.size ? title.bytes : "");
    return loaded;
}

/* A NULL folder stands for the built-in maps. */
static loaded_level load_map_from(pz_budget *budget, const char *folder, int number) {
    loaded_level loaded = {0};
    loaded.level = pz_sokoban_read_map(budget, folder, number, &loaded.report);
    if (!loaded.level) {
        loaded.faulty = pz_sokoban_draft_map(budget, folder, number, &(pz_report){0});
    }
    if (folder) {
        (void)snprintf(loaded.label, LABEL_SIZE, "Map %d, from %s/map%03d.txt", number, folder,
                       number);
    } else {
        (void)snprintf(loaded.label, LABEL_SIZE, "Map %d%s", number,
                       loaded.level ? ", built in" : "");
    }
    return loaded;
}

/* The built-in map stands in only for a file that is missing from the current folder. To show it in
 * place of a faulty file, or of one in a folder that the user has named, would mislead. */
static loaded_level load_map(const level_source *s, pz_budget *budget, int number) {
    const char *named =
        s->command->levels_dir ? s->command->levels_dir : getenv("PUZZLED_LEVELS_DIR");
    if (named && *named) {
        return load_map_from(budget, named, number);
    }
    loaded_level loaded = load_map_from(budget, ".", number);
    const pz_faults *errors = &loaded.report.errors;
    bool is_missing = errors->count > 0 && strcmp(errors->items[0].code, "no_such_map") == 0;
    return is_missing ? load_map_from(budget, NULL, number) : loaded;
}

loaded_level load_level(const level_source *s, pz_budget *budget, int number) {
    loaded_level loaded =
        s->is_file ? load_from_file(s, budget, number) : load_map(s, budget, number);
    make_printable(loaded.label);
    return loaded;
}
