/* Removes the layers of an upload in the order in which a client adds them, outermost first: the
 * Content-Encoding, the multipart form, and the compression of a .gz file. */
#include "api/input/upload.h"

#include "api/input/charset.h"
#include "api/input/fields.h"
#include "api/input/upload_limits.h"
#include "api/puzzle.h"
#include "base/gzip.h"
#include "base/multipart.h"
#include "puzzled/other_formats.h"
#include "text/lines.h"

/* The most that a file given to the command line may decompress to. */
enum { LIMIT_WITHOUT_SERVER = 512 << 20 };

typedef struct {
    call call; /* only to collect a problem */
    api_request *request;
    buffer *body;
    pz_text form_charset; /* what the form's field _charset_ says */
    bool is_counted;      /* while it was decompressed */
} upload;

/* `contents` must be empty. */
static bool unpack(upload *u, pz_text file, buffer *contents) {
    call *c = &u->call;
    size_t server_limit = u->request->service->max_body_bytes;
    size_t limit = server_limit ? server_limit : LIMIT_WITHOUT_SERVER;
    if (!is_gzip(file)) {
        return refuse(c, BAD_REQUEST, NULL,
                      "The Content-Encoding is gzip, but the body is not. Compress the body, or "
                      "leave the header out. With curl, send a file by --data-binary.");
    }
    upload_counter counter = {.call = c, .window = {.budget = c->budget}};
    gunzip_result result =
        gunzip(c->budget, file, limit, &(gunzip_watcher){count_upload, &counter}, contents);
    buffer_clear(&counter.window);
    switch (result) {
    case GUNZIP_DONE:
        return true;
    case GUNZIP_TOO_LARGE:
        return refuse(c, BODY_TOO_LARGE, NULL,
                      "The gzip data holds more than %zu bytes (%zu MiB), which is the limit for a "
                      "body after decompression.",
                      limit, limit >> 20);
    case GUNZIP_TRUNCATED:
        return refuse(c, BAD_REQUEST, NULL,
                      "The gzip data ends too early. Send the whole file; with curl, use "
                      "--data-binary, since -d drops bytes.");
    case GUNZIP_CORRUPT:
        return refuse(c, BAD_REQUEST, NULL,
                      "The gzip data is damaged, or has other data after it. Compress the file "
                      "again, and send it as binary.");
    default:
        return false;
    }
}

static bool decompress(upload *u) {
    buffer contents = {.budget = u->body->budget};
    if (!unpack(u, u->request->body, &contents)) {
        return false;
    }
    buffer_clear(u->body);
    *u->body = contents;
    u->request->body = buffer_text(u->body);
    u->is_counted = true;
    return true;
}

static bool is_named(const form_part *part, const char *name) {
    return name && part->name.size == strlen(name) &&
           memcmp(part->name.bytes, name, part->name.size) == 0;
}

/* Makes an ordinary field of each file that is a companion of the board, by its name in the form or
 * by its content. One of two files may be compressed too. */
static bool name_companions(upload *u, form *f) {
    enum { ENOUGH = 4096 };
    const puzzle_descriptor *puzzle = u->request->route.puzzle;
    size_t files = 0;
    for (const form_part *part = f->parts; part < f->parts + f->count; part++) {
        files += part->is_file;
    }
    for (form_part *part = f->parts; part < f->parts + f->count; part++) {
        buffer contents = {.budget = u->body->budget};
        decoded_file head;
        if (!part->is_file) {
            continue;
        }
        if (files == 2 && is_gzip(part->contents)) {
            if (!unpack(u, part->contents, &contents)) {
                return false;
            }
            part->contents = buffer_text(&contents);
        }
        if (!pz_decode_file(u->call.budget, first_bytes(part->contents, ENOUGH), NULL, &head)) {
            return false;
        }
        const char *field = puzzle->companion_field(head.text);
        part->name = field ? pz_text_of(field) : part->name;
    }
    return true;
}

/* How plainly a part is the one that takes the place of the body, from not at all. */
typedef enum { ORDINARY_FIELD, BOARD_AS_COMPANION, ANY_FILE, NAMED_FILE } body_rank;

static body_rank rank_as_body(const puzzle_descriptor *puzzle, const form_part *part) {
    bool is_board = part->is_file && is_named(part, puzzle->board_field);
    if (is_companion_field(puzzle, part->name)) {
        return is_board ? BOARD_AS_COMPANION : ORDINARY_FIELD;
    }
    if (is_board || is_named(part, "file")) {
        return NAMED_FILE;
    }
    return part->is_file ? ANY_FILE : ORDINARY_FIELD;
}

/* Leaves NULL if the form has only ordinary fields. */
static bool find_main_part(upload *u, const form *f, const form_part **main_part) {
    body_rank best = BOARD_AS_COMPANION;
    size_t candidates = 0;
    for (const form_part *part = f->parts; part < f->parts + f->count; part++) {
        body_rank rank = rank_as_body(u->request->route.puzzle, part);
        if (rank >= best) {
            candidates = rank > best ? 1 : candidates + 1;
            best = rank;
            *main_part = part;
        }
    }
    return candidates <= 1 ||
           refuse(&u->call, INVALID_REQUEST, NULL,
                  "The form has %zu files that could be the puzzle. Send one, named file.",
                  candidates);
}

/* A NUL-terminated copy that lasts as long as the body's budget; NULL if that refuses. */
static const char *keep_text(upload *u, pz_text text) {
    char *copy = pz_budget_resize(u->body->budget, NULL, text.size + 1);
    if (copy) {
        memcpy(copy, text.bytes, text.size);
        copy[text.size] = '\0';
    }
    return copy;
}

/* Leaves NULL if the part declares none. A browser's _charset_ is that of what it has encoded
 * itself, which a file is not. */
static bool find_charset(upload *u, const form_part *part, const char **charset) {
    pz_text name = part->charset.size > 0 || part->is_file ? part->charset : u->form_charset;
    *charset = name.size > 0 ? keep_text(u, name) : NULL;
    return name.size == 0 || *charset;
}

static bool read_async(upload *u, const char *value) {
    bool is_job = false;
    if (!read_truth(value, &is_job)) {
        return refuse(&u->call, INVALID_REQUEST, NULL,
                      "The option async must be true or false, not \"%.*s\".", MAX_QUOTED, value);
    }
    u->request->role = is_job ? CHECK_FOR_JOB : DIRECT;
    return true;
}

/* Appends a part to `options`, a list of query_option. */
static bool add_field(upload *u, buffer *options, const form_part *part) {
    const char *charset = NULL;
    decoded_file value;
    if (!find_charset(u, part, &charset) ||
        !decode_or_refuse(&u->call, "A field of the form", part->contents, charset, &value)) {
        return false;
    }
    query_option field = {keep_text(u, part->name), keep_text(u, value.text)};
    if (!field.name || !field.value) {
        return false;
    }
    if (strlen(field.name) < part->name.size || strlen(field.value) < value.text.size) {
        return refuse(&u->call, INVALID_REQUEST, NULL,
                      "The form's field %.*s holds a NUL character. Send it as UTF-8 text.",
                      MAX_QUOTED, field.name);
    }
    if (is_named(part, "async") && u->request->route.operation->may_be_job) {
        return read_async(u, field.value);
    }
    const query_option *known = (const query_option *)(void *)options->bytes;
    for (size_t i = 0; i < options->size / sizeof *known; i++) {
        if (strcmp(known[i].name, field.name) == 0) {
            return refuse(&u->call, INVALID_REQUEST, field.name,
                          "The field %.*s is given twice in the form and the query string.",
                          MAX_QUOTED, field.name);
        }
    }
    put_bytes(options, (const char *)&field, sizeof field);
    return !options->failed;
}

static buffer copy_options(const upload *u) {
    buffer options = {.budget = u->body->budget};
    put_bytes(&options, (const char *)u->request->query,
              u->request->query_count * sizeof(query_option));
    return options;
}

static void set_options(api_request *request, const buffer *options) {
    request->query = (const query_option *)(void *)options->bytes;
    request->query_count = options->size / sizeof(query_option);
}

/* A companion that is sent without its board is a field all the same. */
static bool take_lone_companion(upload *u) {
    api_request *request = u->request;
    const puzzle_descriptor *puzzle = request->route.puzzle;
    const char *field = puzzle->companion_field ? puzzle->companion_field(request->body) : NULL;
    if (!field) {
        return true;
    }
    buffer options = copy_options(u);
    if (!add_field(
            u, &options,
            &(form_part){.name = pz_text_of(field), .is_file = true, .contents = request->body})) {
        return false;
    }
    set_options(request, &options);
    request->body = pz_text_of("");
    return true;
}

static bool open_form(upload *u) {
    api_request *request = u->request;
    pz_text boundary = header_parameter(pz_text_of(request->multipart_type), "boundary");
    form f;
    const char *fault = split_form(request->body, boundary, &f);
    if (fault) {
        return refuse(&u->call, BAD_REQUEST, NULL, "The multipart form %s.", fault);
    }
    const form_part *main_part = NULL;
    if ((request->route.puzzle->companion_field && !name_companions(u, &f)) ||
        !find_main_part(u, &f, &main_part)) {
        return false;
    }
    for (const form_part *part = f.parts; part < f.parts + f.count; part++) {
        u->form_charset = is_named(part, "_charset_") ? part->contents : u->form_charset;
    }
    buffer options = copy_options(u);
    for (const form_part *part = f.parts; part < f.parts + f.count; part++) {
        if (part != main_part && !is_named(part, "_charset_") && !add_field(u, &options, part)) {
            return false;
        }
    }
    set_options(request, &options);
    request->body = main_part ? main_part->contents : pz_text_of("");
    return !options.failed && (!main_part || find_charset(u, main_part, &request->charset));
}

/* Refuses a file in a known format that is no puzzle's text. A puzzle with binary formats of its
 * own is left to read or refuse all but archives. */
static bool check_format(upload *u) {
    const puzzle_descriptor *puzzle = u->request->route.puzzle;
    const pz_other_format *format = pz_other_format_of(u->request->body);
    if (format && format->kind == PZ_FORMAT_ARCHIVE) {
        return refuse(&u->call, UNSUPPORTED_ENCODING, NULL, "The file is %s. %s", format->name,
                      format->remedy);
    }
    if (!format || format->kind == PZ_FORMAT_TEXT || puzzle->is_binary) {
        return true;
    }
    return refuse(&u->call, INVALID_PUZZLE, NULL, "The file is %s. %s", format->name,
                  format->kind == PZ_FORMAT_RASTER ? "This puzzle can't be an image or an array: "
                                                     "write its rows as text."
                                                   : format->remedy);
}

static bool remove_layers(upload *u) {
    const api_request *request = u->request;
    if (request->is_gzip_encoded && request->body.size > 0 && !decompress(u)) {
        return false;
    }
    if (request->multipart_type && !open_form(u)) {
        return false;
    }
    if (is_gzip(request->body) && !decompress(u)) {
        return false;
    }
    return take_lone_companion(u) && check_format(u) &&
           (u->is_counted || count_large_text(&u->call, request->body));
}

/* The request's own time limit may be inside the body, so the largest allowed one applies here. */
const problem *unwrap_upload(api_request *request, buffer *body, pz_budget *budget) {
    if (!takes_fields(request->route.operation)) {
        return NULL;
    }
    upload u = {.call = {.request = request, .budget = budget}, .request = request, .body = body};
    pz_budget_set_deadline(budget,
                           request->received_ns + request->service->max_time_ms * NS_PER_MS);
    if (remove_layers(&u)) {
        pz_budget_set_deadline(budget, INT64_MAX);
        return NULL;
    }
    const problem *kept = call_keep(&u.call, problem_of(&u.call), sizeof *kept);
    return kept ? kept : &OUT_OF_MEMORY;
}
