/// A JSON value, handed over piece by piece.
///
/// Each host reads JSON with its own parser and replays the result here, so that the library alone
/// decides what is valid. Pass a `key` inside an object and NULL elsewhere. Texts are copied. A
/// failure is remembered, and reported by the function that reads the document.
#ifndef WITS_DOCUMENT_H
#define WITS_DOCUMENT_H

#include "wits/base.h"

enum {
    WITS_MAX_DOCUMENT_DEPTH = 32,
};

typedef struct WitsDocument WitsDocument;

/// Returns NULL when memory runs out, which the other functions accept.
WITS_API WitsDocument *wits_document_create(void);

WITS_API void wits_document_destroy(WitsDocument *document);

/// Starts an object or a list. On false, add neither its members nor its end.
WITS_API bool wits_document_begin(WitsDocument *document, const char *key, bool is_object);

/// Ends the innermost object or list.
WITS_API void wits_document_end(WitsDocument *document);

WITS_API void wits_document_add_number(WitsDocument *document, const char *key, double number);

WITS_API void wits_document_add_text(WitsDocument *document, const char *key, const char *text);

WITS_API void wits_document_add_flag(WitsDocument *document, const char *key, bool flag);

WITS_API void wits_document_add_null(WitsDocument *document, const char *key);

#endif
