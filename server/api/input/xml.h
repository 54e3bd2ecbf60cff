/* Parses XML with expat, under a call's budget. No entity can be declared, and no other file is
 * opened. A reader gives the handlers of elements and text. */
#ifndef API_XML_H
#define API_XML_H

#include <expat.h>

#include "api/call.h"

/* Set all but the last three members. Each handler gets `context`. */
typedef struct {
    call *call; /* gets any refusal, as a fault of its board */
    void *context;
    void (*on_start)(void *context, const char *name, const char **attributes);
    void (*on_end)(void *context, const char *name);
    void (*on_text)(void *context, pz_text text);
    void (*on_comment)(void *context, const char *text); /* optional */

    XML_Parser parser;
    int depth;         /* in a handler of the root element, 1 */
    size_t unreported; /* bytes that expat has had since it last reported anything */
} xml_reader;

/* `text` is UTF-8, whatever it declares. Returns false on failure. */
bool parse_xml(xml_reader *xml, pz_text text);

/* For a handler: refuses the text at the current place, and ends the parse. */
void refuse_xml(xml_reader *xml, const char *fault);

#endif
