/* Looks up the operations of a puzzle. */
#include "api/puzzle.h"

#include "api/generator.h"

const operation *operation_of(const puzzle_descriptor *puzzle, size_t index) {
    static const operation *const common[] = {&SOLVE,  &BATCH, &VALIDATE, &VERIFY,
                                              &RENDER, &HINT,  &ANALYZE,  &GRADE};
    size_t common_count = sizeof common / sizeof(const operation *);
    if (index < common_count) {
        return common[index] == &ANALYZE && puzzle->own_analyze ? puzzle->own_analyze
                                                                : common[index];
    }
    index -= common_count;
    size_t generate_count = !puzzle->generator ? 0 : puzzle->generator->takes_board ? 1 : 2;
    if (index < generate_count) {
        return index == 0 ? &GENERATE : &GENERATE_BY_GET;
    }
    return puzzle->own_operations ? puzzle->own_operations[index - generate_count] : NULL;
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
