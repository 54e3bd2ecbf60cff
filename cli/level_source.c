/* Loads the viewer's levels: numbered maps through the library, and the levels of a file through
 * the same reader as the API. */
#include "level_source.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/request_body.h"
#include "console.h"
#include "puzzles/sokoban/sokoban_descriptor.h"

static bool is_number(const char *word) {
    return *word && strlen(word) < 10 && !word[strspn(word, "0123456789")];
}

bool open_level_source(level_source *s, const command *c) {
    if (!c->words[0] || c->words[1]) {
        return !complain("%s takes the number of a map, from 0 to %d, or one file", c->verb,
                         PZ_SOKOBAN_LAST_MAP);
    }
    *s = (level_source){
        .command = c, .file = {.budget = c->budget}, .is_file = !is_number(c->words[0])};
    if (c->output) {
        return !complain("%s writes no file; render does", c->verb);
    }
    const char *number = s->is_file ? "1" : c->words[0];
    for (size_t i = 0; i < c->option_count; i++) {
        if (strcmp(c->options[i].name, "index") != 0 || !is_number(c->options[i].value) ||
            !s->is_file) {
            return !complain("%s takes only --levels-dir, and with a file --index N", c->verb);
        }
        number = c->options[i].value;
    }
    s->number = (int)strtol(number, NULL, 10);
    return !s->is_file || read_input(c->words[0], &s->file);
}

static const char *first_error(const pz_report *report) {
    return report->errors.count ? report->errors.items[0].detail : "There is no memory for it.";
}

static const pz_sokoban_level *load_from_file(const level_source *s, pz_budget *budget, int number,
                                              char *label) {
    static const api_service service = {.max_time_ms = DEFAULT_TIME_MS};
    char index[16];
    (void)snprintf(index, sizeof index, "%d", number);
    const api_request request = {.service = &service,
                                 .route = {.operation = &SOLVE, .puzzle = &SOKOBAN},
                                 .body = buffer_text(&s->file),
                                 .query = &(query_option){"index", index},
                                 .query_count = 1,
                                 .received_ns = pz_now_ns()};
    call c;
    const sokoban_puzzle *puzzle = call_open(&c, &request, budget) ? SOKOBAN.read(&c) : NULL;
    pz_budget_set_deadline(budget, INT64_MAX);
    pz_text note = !puzzle   ? pz_text_of(first_error(&c.problem.report))
                   : c.board ? c.board->title
                             : (pz_text){0};
    (void)snprintf(label, LABEL_SIZE, "%s, level %d%s%.*s", s->command->words[0], number,
                   note.size ? ": " : "", (int)note.size, note.size ? note.bytes : "");
    return puzzle ? puzzle->level : NULL;
}

/* A file that is there but wrong is an error: to show another map in its place would mislead. */
static const pz_sokoban_level *load_map(const level_source *s, pz_budget *budget, int number,
                                        char *label) {
    const char *given =
        s->command->levels_dir ? s->command->levels_dir : getenv("PUZZLED_LEVELS_DIR");
    const char *folder = given && *given ? given : ".";
    pz_report report = {0};
    const pz_sokoban_level *level = pz_sokoban_read_map(budget, folder, number, &report);
    if (folder != given && report.errors.count > 0 &&
        strcmp(report.errors.items[0].code, "no_such_map") == 0) {
        report = (pz_report){0};
        level = pz_sokoban_read_map(budget, NULL, number, &report);
        (void)snprintf(label, LABEL_SIZE, "Map %d%s%s", number, level ? ", built in" : ": ",
                       level ? "" : first_error(&report));
    } else {
        (void)snprintf(label, LABEL_SIZE, "Map %d, from %s/map%03d.txt%s%s", number, folder, number,
                       level ? "" : ": ", level ? "" : first_error(&report));
    }
    return level;
}

const pz_sokoban_level *load_level(const level_source *s, pz_budget *budget, int number,
                                   char label[LABEL_SIZE]) {
    const pz_sokoban_level *level =
        (s->is_file ? load_from_file : load_map)(s, budget, number, label);
    make_printable(label);
    return level;
}
