#include "help.h"

typedef struct Xml {
    char *text;
    int32_t length, capacity;
    bool has_failed;
} Xml;

/// `parts` ends with NULL.
static void append(Xml *xml, const char *const *parts) {
    for (; *parts && !xml->has_failed; parts++) {
        int32_t length = (int32_t)strlen(*parts);
        xml->has_failed = !WITS_RESERVE(xml->text, xml->capacity, xml->length + length + 1);
        if (!xml->has_failed)
            memcpy(xml->text + xml->length, *parts, (size_t)length + 1);
        xml->length += length;
    }
}

#define APPEND(xml, ...) append(xml, (const char *[]){__VA_ARGS__, NULL})

/// The editor takes the signatures from the registered methods, and matches the texts by name.
void register_help(GdInterfaceGetProcAddress get_address, const NativeClass *native_class) {
    void (*load)(const char *) =
        (void (*)(const char *))get_address("editor_help_load_xml_from_utf8_chars");
    Xml xml = {0};
    APPEND(&xml, "<class name='", native_class->name, "' inherits='", native_class->parent, "'>");
    APPEND(&xml, "<brief_description>", native_class->help, "</brief_description><methods>");
    for (int32_t table = 0; table < WITS_COUNT(native_class->methods); table++)
        for (const Method *method = native_class->methods[table]; method && method->name; method++)
            if (method->help)
                APPEND(&xml, "<method name='", method->name, "'><description>", method->help,
                       "</description></method>");
    APPEND(&xml, "</methods></class>");
    if (load && !xml.has_failed)
        load(xml.text);
    free(xml.text);
}
