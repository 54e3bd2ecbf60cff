/* The operation `render`: a picture of a puzzle, with a solution if the request has one. */
#include "api/input/fields.h"
#include "api/input/moves_input.h"
#include "api/output/picture.h"

/* In the order of picture_format. */
static const char *const FORMATS[] = {"svg", "png", "ansi", "text", NULL};
static const char *const TYPES[] = {SVG_TYPE, PNG_TYPE, TEXT_TYPE, TEXT_TYPE};

typedef struct {
    const void *puzzle;
    const void *faulty_board; /* in place of `puzzle` */
    user_solution solution;   /* empty if none was sent */
    picture_format format;
    pz_text title;
} picture_request;

static bool read_legal_solution(call *c, picture_request *request) {
    if (!read_solution(c, request->puzzle) || !require_legal(c, solution_field(c))) {
        return false;
    }
    pz_moves moves = c->game->played.moves;
    request->solution = (user_solution){moves.letters, NULL, moves.count, c->game->played.replay};
    if (moves.letters) {
        return true;
    }
    pz_pos *path = call_allocate(c, ++request->solution.count * sizeof *path);
    if (path) {
        path[0] = c->puzzle->path_start(request->puzzle);
        memcpy(path + 1, moves.cells, moves.count * sizeof *path);
    }
    request->solution.cells = path;
    return path != NULL;
}

/* Reads a board that has just been refused. If it can be drawn, its errors become warnings. */
static const void *read_faulty_board(call *c) {
    if (!c->puzzle->read_faulty || !is_fault_of_board(&c->problem)) {
        return NULL;
    }
    call again = *c;
    again.problem = (problem){0};
    const void *board = c->puzzle->read_faulty(&again);
    if (board) {
        c->problem = (problem){.report = {.warnings = c->problem.report.errors}};
    }
    return board;
}

static const void *read_render(call *c) {
    bool has_solution = is_given(c, solution_field(c));
    c->board_is_enough = !has_solution;
    bool shows_faults = false;
    get_bool(c, "show_faults", &shows_faults);
    picture_request request = {.puzzle = c->puzzle->read(c)};
    if (!request.puzzle && shows_faults && !has_solution) {
        request.faulty_board = read_faulty_board(c);
    }
    if ((!request.puzzle && !request.faulty_board) ||
        (has_solution && !read_legal_solution(c, &request))) {
        return NULL;
    }
    int format = c->request->prefers_png ? AS_PNG : AS_SVG;
    get_choice(c, "format", FORMATS, &format);
    request.format = (picture_format)format;
    request.title = c->board ? c->board->title : (pz_text){0};
    get_text(c, "title", &request.title);
    return has_problem(c) ? NULL : call_keep(c, &request, sizeof request);
}

static bool write_picture(api_reply *reply, call *c, const answer *a) {
    const picture_request *request = a->input;
    picture p = {
        .call = c, .out = &reply->body, .format = request->format, .title = request->title};
    bool is_drawn = request->puzzle ? c->puzzle->draw(&p, request->puzzle, &request->solution)
                                    : c->puzzle->draw_faulty(&p, request->faulty_board);
    reply->content_type = TYPES[p.format];
    return is_drawn && end_picture(&p);
}

const operation RENDER = {.method = "POST",
                          .name = "render",
                          .fields = (const char *const[]){"format", "title", "show_faults", NULL},
                          .takes_solution = true,
                          .time_field = "time_limit_ms",
                          .default_time_ms = DEFAULT_TIME_MS,
                          .read = read_render,
                          .write_reply = write_picture};
