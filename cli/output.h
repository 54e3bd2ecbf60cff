/* Prints the API's replies for people and for judges. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command.h"
#include "json/document.h"

/* NULL when there is no memory. */
const json_t *parse_reply(pz_budget *budget, pz_text text);

/* Each complains of any fault, and returns the exit code. With --json it prints nothing else. */
exit_code print_problem(const json_t *problem, const char *about);
exit_code print_outcome(const command *c, const puzzle_descriptor *puzzle, const json_t *outcome,
                        const char *about);
exit_code print_reply(const command *c, const puzzle_descriptor *puzzle, const json_t *reply);

#endif
