/* Looks up the operations of a puzzle. */
#include "api/puzzle.h"

const operation *operation_of(const puzzle_descriptor *puzzle, size_t index) {
    static const operation *const common[] = {&SOLVE, &BATCH, &VALIDATE, &VERIFY, &RENDER};
    size_t common_count = sizeof common / sizeof(const operation *);
    if (index < common_count) {
        return common[index];
    }
    return puzzle->own_operations ? puzzle->own_operations[index - common_count] : NULL;
}

const operation *operation_named(const puzzle_descriptor *puzzle, const char *name) {
    const operation *op = NULL;
    for (size_t i = 0; (op = operation_of(puzzle, i)); i++) {
        if (strcmp(op->name, name) == 0 && strcmp(op->method, "POST") == 0) {
            break;
        }
    }
    return op;
}

const void *read_puzzle_input(call *c) {
    return c->puzzle->read(c);
}
