/* The numbered maps: built in, or from a folder. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/budget_internal.h"
#include "sokoban/level.h"

enum { MAX_FILE_SIZE = 1 << 20 };

/* The build makes it from maps/, in order of name. */
extern const pz_named_text pz_built_in_maps[];

static ssize_t read_up_to(int fd, char *bytes, size_t room) {
    size_t size = 0;
    for (ssize_t got = 1; got != 0 && size<room; size += got> 0 ? (size_t)got : 0) {
        got = read(fd, bytes + size, room - size);
        if (got < 0 && errno != EINTR) {
            return -1;
        }
    }
    return (ssize_t)size;
}

/* Without waiting, or a pipe of that name would hold the thread for ever. */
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

const pz_sokoban_level *pz_sokoban_read_map(pz_budget *budget, const char *folder, int number,
                                            pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    if (number < 0 || number > PZ_SOKOBAN_LAST_MAP) {
        pz_error(&reader, "no_such_map", PZ_NO_CELL,
                 "There is no map %d: they are numbered from 0 to %d.", number,
                 PZ_SOKOBAN_LAST_MAP);
        return NULL;
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_text text = pz_built_in_maps[number].content;
    bool loaded = !folder || load_file(&reader, &scratch, folder, number, &text);
    const pz_sokoban_level *level =
        loaded ? pz_sokoban_read(budget, text, PZ_NOTATION_HBDW, NULL, report) : NULL;
    pz_arena_close(&scratch);
    return level;
}
