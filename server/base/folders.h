/* Finds and makes the folders in which the programs keep their own files. */
#ifndef BASE_FOLDERS_H
#define BASE_FOLDERS_H

#include <limits.h>
#include <stdbool.h>

/* A base folder as the XDG Base Directory Specification has it: the path in the environment's
 * `variable`, or else `in_home` under $HOME. False if neither is an absolute path that fits. */
bool find_user_folder(const char *variable, const char *in_home, char folder[PATH_MAX]);

/* Makes each missing folder on the way to a file, for its owner alone, as far as it can. */
void make_parent_folders(const char *path);

#endif
