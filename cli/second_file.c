/* Turns the flags that name files into the fields that hold their texts. */
#include "second_file.h"

#include "api/puzzle.h"
#include "console.h"

/* NULL on failure. */
static const char *read_text(const command *c, const char *path) {
    buffer bytes = {.budget = c->budget};
    buffer text = {.budget = c->budget};
    decoded_file file;
    if (!read_input(path, &bytes)) {
        return NULL;
    }
    if (pz_decode_file(c->budget, buffer_text(&bytes), NULL, &file) && !file.invalid &&
        !memchr(file.text.bytes, '\0', file.text.size)) {
        put_bytes(&text, file.text.bytes, file.text.size);
        if (buffer_string(&text)) {
            return text.bytes;
        }
    }
    complain("can't read %s as text; --map names the map itself", path ? path : "standard input");
    return NULL;
}

static bool take_as_companion(const command *c, const command_route *request,
                              query_option *option) {
    option->value = read_text(c, request->body_file);
    if (!option->value) {
        return false;
    }
    option->name = request->route.puzzle->companion_field(pz_text_of(option->value));
    if (!option->name) {
        complain("--map goes with a file that needs a map, such as a .scen or a ROS .yaml");
    }
    return option->name != NULL;
}

bool read_files(command *c, const command_route *request, buffer *body) {
    const puzzle_descriptor *puzzle = request->route.puzzle;
    const char *board_file = NULL;
    for (size_t i = 0; i < c->option_count; i++) {
        query_option *option = &c->options[i];
        if (puzzle->companion_field && strcmp(option->name, "map") == 0) {
            board_file = option->value;
            if (!take_as_companion(c, request, option)) {
                return false;
            }
        } else if (is_companion_field(puzzle, pz_text_of(option->name))) {
            option->value = read_text(c, option->value);
            if (!option->value) {
                return false;
            }
        }
    }
    return board_file ? read_input(board_file, body)
                      : !request->has_body || read_input(request->body_file, body);
}
