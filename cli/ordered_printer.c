/* Prints answers in order, as they come from the workers. */
#include "ordered_printer.h"

#include <stdio.h>
#include <unistd.h>

#include "api/answer.h"
#include "api/batch/batch_formats.h"
#include "api/output/console_notes.h"

enum { BAR_WIDTH = 30, LONGEST_TITLE = 80 };

static exit_code more_serious(exit_code a, exit_code b) {
    static const int rank[] = {[EXIT_UNSOLVABLE] = 1, [EXIT_UNKNOWN] = 2, [EXIT_BAD_INPUT] = 3};
    return rank[a] > rank[b] ? a : b;
}

exit_code print_notes(const console_text *text) {
    static const exit_code codes[] = {[VERDICT_SUCCESS] = EXIT_SOLVED,
                                      [VERDICT_UNSOLVED] = EXIT_UNSOLVABLE,
                                      [VERDICT_BAD_INPUT] = EXIT_BAD_INPUT,
                                      [VERDICT_UNKNOWN] = EXIT_UNKNOWN};
    for (size_t at = 0; at < text->notes.size; at += strlen(text->notes.bytes + at) + 1) {
        complain("%s", text->notes.bytes + at);
    }
    if (text->out.failed || text->notes.failed) {
        complain("out of memory");
        return EXIT_UNKNOWN;
    }
    return codes[text->verdict];
}

/* A batch of one is printed as the reply to that one puzzle. */
static void write_as_json(buffer *out, item_run *item, size_t count) {
    const batch_format *json = batch_format_of(item->call.puzzle, REPLY_JSON);
    if (count > 1 && item->position == 0) {
        json->write_start(out, &item->call);
    }
    put(out, item->position > 0 ? json->separator : "");
    json->write_item(out, &item->call, &item->answer);
    if (item->position + 1 == count) {
        put(out, count > 1 ? json->end : "\n");
    }
}

/* Where there are several puzzles, each note begins by saying which it is about. */
static void label_notes(console_text *text, const item_run *item) {
    pz_text title = item->call.board ? item->call.board->title : (pz_text){"", 0};
    int shown = title.size < LONGEST_TITLE ? (int)title.size : LONGEST_TITLE;
    buffer plain = text->notes;
    text->notes = (buffer){.budget = plain.budget, .failed = plain.failed};
    for (size_t at = 0; at < plain.size; at += strlen(plain.bytes + at) + 1) {
        add_note(text, "puzzle %zu%s%.*s%s: %s", item->position + 1, shown ? " (" : "", shown,
                 shown ? title.bytes : "", shown ? ")" : "", plain.bytes + at);
    }
    buffer_clear(&plain);
}

static console_text write_item(ordered_printer *printer, item_run *item) {
    console_text text = {.out = {.budget = printer->budget}, .notes = {.budget = printer->budget}};
    bool has_console_form = answer_write_console(&text, &item->call, &item->answer);
    if (!item->call.request->route.operation->split) {
        printer->leaves_output_to_reply =
            printer->as_json || (!item->answer.is_failed &&
                                 (!has_console_form || item->call.request->format != REPLY_JSON));
        text.out.size = printer->leaves_output_to_reply ? 0 : text.out.size;
    } else if (printer->as_json) {
        text.out.size = 0;
        write_as_json(&text.out, item, printer->count);
    } else if (!has_console_form) {
        put(&text.out, "error\n");
    }
    /* After Ctrl-C, a note on each of the puzzles that were never reached would bury the rest. */
    if (item->answer.never_started && item->call.request->interrupted == CANCELLED) {
        text.notes.size = 0;
    }
    if (printer->count > 1) {
        label_notes(&text, item);
    }
    return text;
}

void print_answer_text(ordered_printer *printer, pz_text text) {
    if (printer->held_output) {
        put_bytes(printer->held_output, text.bytes, text.size);
    } else {
        (void)fwrite(text.bytes, 1, text.size, stdout);
    }
}

static void print_ready_answers(ordered_printer *printer) {
    while (printer->printed < printer->count && printer->waiting[printer->printed].out.budget) {
        console_text *text = &printer->waiting[printer->printed++];
        print_answer_text(printer, buffer_text(&text->out));
        printer->code = more_serious(printer->code, print_notes(text));
        buffer_clear(&text->out);
        buffer_clear(&text->notes);
    }
    (void)fflush(stdout);
}

static void draw_bar(ordered_printer *printer) {
    /* JSON leaves the cursor in the middle of a line, which erasing the bar would erase too. */
    bool shares_line = printer->as_json && !printer->held_output && isatty(STDOUT_FILENO);
    printer->shows_bar = printer->arrived < printer->count && isatty(STDERR_FILENO) && !shares_line;
    if (printer->shows_bar) {
        int filled = (int)(printer->arrived * BAR_WIDTH / printer->count);
        (void)fprintf(stderr, "[%-*.*s] %zu of %zu", BAR_WIDTH, filled,
                      "##############################", printer->arrived, printer->count);
    }
}

void print_in_order(ordered_printer *printer, item_run *item, size_t item_count) {
    pthread_mutex_lock(&printer->lock);
    if (printer->count == 0) {
        size_t size = item_count * sizeof *printer->waiting;
        printer->count = item_count;
        printer->waiting = pz_budget_resize(printer->budget, NULL, size);
        if (printer->waiting) {
            memset(printer->waiting, 0, size);
        }
    }
    if (printer->waiting) {
        printer->waiting[item->position] = write_item(printer, item);
        printer->arrived++;
        (void)fputs(printer->shows_bar ? "\r\033[K" : "", stderr);
        print_ready_answers(printer);
        draw_bar(printer);
    }
    pthread_mutex_unlock(&printer->lock);
}
