/* Feeds expat a chunk at a time, and checks the limits between chunks. */
#include "api/input/xml.h"

#include "api/puzzle.h"

enum { CHUNK = 16 << 10, MAX_DEPTH = 32, LONGEST_MARKUP = 1 << 20 };

/* The budget that expat allocates from. Its memory functions take no context. */
static _Thread_local pz_budget *current_budget;

static void *resize(void *block, size_t size) {
    return pz_budget_resize(current_budget, block, size);
}

static void *allocate(size_t size) {
    return resize(NULL, size);
}

static void release(void *block) {
    pz_budget_release(current_budget, block);
}

static const XML_Memory_Handling_Suite MEMORY = {allocate, resize, release};

void refuse_xml(xml_reader *xml, const char *fault) {
    refuse(xml->call, INVALID_PUZZLE, xml->call->puzzle->board_field,
           "The XML can't be read at line %lu, column %lu: %s.",
           (unsigned long)XML_GetCurrentLineNumber(xml->parser),
           (unsigned long)XML_GetCurrentColumnNumber(xml->parser) + 1, fault);
    XML_StopParser(xml->parser, XML_FALSE);
}

static void on_start(void *self, const XML_Char *name, const XML_Char **attributes) {
    xml_reader *xml = self;
    xml->unreported = 0;
    if (++xml->depth > MAX_DEPTH) {
        refuse_xml(xml, "an element is nested too deep");
    } else {
        xml->on_start(xml->context, name, attributes);
    }
}

static void on_end(void *self, const XML_Char *name) {
    xml_reader *xml = self;
    xml->on_end(xml->context, name);
    xml->depth--;
}

static void on_text(void *self, const XML_Char *text, int size) {
    xml_reader *xml = self;
    xml->unreported = 0;
    xml->on_text(xml->context, (pz_text){text, (size_t)size});
}

static void on_comment(void *self, const XML_Char *text) {
    xml_reader *xml = self;
    xml->on_comment(xml->context, text);
}

static void on_doctype(void *self, const XML_Char *name, const XML_Char *system,
                       const XML_Char *public, int has_declarations) {
    (void)name;
    (void)system;
    (void)public;
    if (has_declarations) {
        refuse_xml(self, "a DOCTYPE may declare nothing, such as entities");
    }
}

/* With an external DTD, expat would pass over an unknown entity in silence. */
static void on_unknown_entity(void *self, const XML_Char *name, int is_parameter) {
    (void)name;
    (void)is_parameter;
    refuse_xml(self, "entities are not supported");
}

static bool feed(xml_reader *xml, pz_text text) {
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetCommentHandler(xml->parser, xml->on_comment ? on_comment : NULL);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    XML_SetSkippedEntityHandler(xml->parser, on_unknown_entity);
    for (size_t at = 0; at < text.size; at += CHUNK) {
        size_t size = text.size - at < CHUNK ? text.size - at : CHUNK;
        if (XML_Parse(xml->parser, text.bytes + at, (int)size, at + size == text.size) !=
            XML_STATUS_OK) {
            enum XML_Error error = XML_GetErrorCode(xml->parser);
            if (error != XML_ERROR_NO_MEMORY && error != XML_ERROR_ABORTED) {
                refuse_xml(xml, XML_ErrorString(error));
            }
            return false;
        }
        /* expat takes in a tag whole, and can't be stopped while it does. */
        if ((xml->unreported += size) > LONGEST_MARKUP) {
            refuse_xml(xml, "a tag or a comment is longer than 1 MiB");
            return false;
        }
        if (!pz_budget_spend(xml->call->budget, 2 * size)) {
            return false;
        }
    }
    return true;
}

bool parse_xml(xml_reader *xml, pz_text text) {
    /* Blanks before the declaration are not XML, but pasting leaves them. */
    const char *first = skip_json_space(text.bytes, text.bytes + text.size);
    text = (pz_text){first, text.size - (size_t)(first - text.bytes)};
    current_budget = xml->call->budget;
    xml->parser = XML_ParserCreate_MM("UTF-8", &MEMORY, NULL);
    bool is_parsed = xml->parser && feed(xml, text);
    XML_ParserFree(xml->parser);
    return is_parsed;
}
