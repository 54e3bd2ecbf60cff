/* Files that are built into the program, so that it needs none at run time. */
#ifndef WEB_ASSETS_H
#define WEB_ASSETS_H

#include "puzzled/common.h"

typedef struct {
    const char *name; /* its path in the repository */
    pz_text content;
} asset;

/* The build writes it. It ends with a NULL name. */
extern const asset ASSETS[];

#endif
