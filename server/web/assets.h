/* Files that are built into the program, so that it needs none at run time. */
#ifndef WEB_ASSETS_H
#define WEB_ASSETS_H

#include "puzzled/common.h"

/* The build writes it. Each is named by its path in the repository, and a NULL name ends it. */
extern const pz_named_text ASSETS[];

#endif
