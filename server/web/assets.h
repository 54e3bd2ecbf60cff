/* The files of the web pages, which are built into the program so that it needs none at run time.
 * assets.cmake generates both arrays, and http/site.c serves them. A NULL name ends each array. */
#ifndef WEB_ASSETS_H
#define WEB_ASSETS_H

#include "puzzled/common.h"

/* The pages, their scripts and styles, and openapi.yaml, each named by its path in the repository.
 */
extern const pz_named_text ASSETS[];

/* RapiDoc's script and licences, each named by its path in the npm package. The array is empty if
 * that package was not installed when the server was built. */
extern const pz_named_text OPENAPI_VIEWER_FILES[];

#endif
