/* Reads the numbered maps, mapNNN.txt: those built into the library, or those in a folder. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/budget_internal.h"
#include "puzzled/draft.h"
#include "sokoban/level/notation.h"

enum { MAX_FILE_SIZE = 1 << 20 };

/* The files of maps/, in order of name. The build generates this array. */
extern const pz_named_text pz_built_in_maps[];

static ssize_t read_up_to(int fd, char *bytes, size_t room) {
    size_t size = 0;
    while (size < room) {
        ssize_t got = read(fd, bytes + size, room - size);
        if (got > 0) {
            size += (size_t)got;
        } else if (got == 0) {
            break;
        } else if (errno != EINTR) {
            return -1;
        }
    }
    return (ssize_t)size;
}

/* Opens the file with O_NONBLOCK, so that a pipe of that name can't hold the thread for ever. */
static bool load_file(pz_reader *reader, pz_arena *arena, const char *folder, int number,
                      pz_text *text) {
    char *bytes = PZ_NEW(arena, char, MAX_FILE_SIZE + 1);
    if (!bytes) {
        return false;
    }
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/map%03d.txt", folder, number);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = fd < 0 ? -1 : read_up_to(fd, bytes, MAX_FILE_SIZE + 1);
    if (size < 0) {
        pz_error(reader, errno == ENOENT ? "no_such_map" : "unreadable_map", PZ_NO_CELL,
                 "The file map%03d.txt can't be read: %s.", number, strerror(errno));
    } else if (size > MAX_FILE_SIZE) {
        pz_limit_error(reader, "The file map%03d.txt is larger than the limit, 1 MiB.", number);
    }
    if (fd >= 0) {
        close(fd);
    }
    *text = (pz_text){bytes, (size_t)size};
    return !reader->failed;
}

/* Gets the text of a map. That of a file is kept in `arena`. */
static bool load_map(pz_reader *reader, pz_arena *arena, const char *folder, int number,
                     pz_text *text) {
    if (number < 0 || number > PZ_SOKOBAN_LAST_MAP) {
        pz_error(reader, "no_such_map", PZ_NO_CELL,
                 "There is no map %d: they are numbered from 0 to %d.", number,
                 PZ_SOKOBAN_LAST_MAP);
        return false;
    }
    *text = pz_built_in_maps[number].content;
    return !folder || load_file(reader, arena, folder, number, text);
}

const pz_sokoban_level *pz_sokoban_read_map(pz_budget *budget, const char *folder, int number,
                                            pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    pz_arena scratch = pz_arena_open(budget);
    pz_text text;
    const pz_sokoban_level *level = NULL;
    if (load_map(&reader, &scratch, folder, number, &text)) {
        level = pz_sokoban_read(budget, text, PZ_NOTATION_HBDW, NULL, report);
    }
    pz_arena_close(&scratch);
    return level;
}

const pz_draft *pz_sokoban_draft_map(pz_budget *budget, const char *folder, int number,
                                     pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    pz_arena scratch = pz_arena_open(budget);
    pz_text text;
    pz_board_text board;
    const pz_draft *draft = NULL;
    if (load_map(&reader, &scratch, folder, number, &text) &&
        pz_find_and_pick(&reader, text, pz_sokoban_find, &board)) {
        draft = pz_sokoban_draft(budget, &board, PZ_NOTATION_HBDW, NULL, report);
    }
    pz_arena_close(&scratch);
    return draft;
}
