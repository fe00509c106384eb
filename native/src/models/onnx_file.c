/// Walks the protocol buffer messages of onnx.proto, whose field numbers appear below.
#include "models/onnx_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_NESTING = 64
};

typedef struct Field {
    uint64_t number;
    uint64_t value; ///< Of a varint field.
    Text bytes;     ///< Of a string or a message; `start` is NULL for other fields.
} Field;

static bool take_varint(Text *message, uint64_t *value) {
    *value = 0;
    for (int shift = 0; message->length && shift < 64; shift += 7) {
        uint8_t byte = (uint8_t)*message->start++;
        message->length--;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

/// Takes the next field. False at the end of the message, which is then empty, or at a fault.
static bool take_field(Text *message, Field *field) {
    enum {
        VARINT = 0,
        FIXED64 = 1,
        DELIMITED = 2,
        FIXED32 = 5
    };
    Text rest = *message;
    uint64_t tag, size = 0;
    if (!take_varint(&rest, &tag))
        return false;
    *field = (Field){.number = tag >> 3};
    uint64_t wire = tag & 7;
    if (wire == FIXED64 || wire == FIXED32)
        size = wire == FIXED64 ? 8 : 4;
    else if ((wire != VARINT && wire != DELIMITED) ||
             !take_varint(&rest, wire == VARINT ? &field->value : &size))
        return false;
    if (size > rest.length)
        return false;
    if (wire == DELIMITED)
        field->bytes = (Text){rest.start, size};
    *message = (Text){rest.start + size, rest.length - size};
    return true;
}

/// The last field of a message with this number; all zeros if there is none.
static Field find_field(Text message, uint64_t number) {
    Field found = {0};
    for (Field field; take_field(&message, &field);)
        if (field.number == number)
            found = field;
    return found;
}

static Text find_bytes(Text message, uint64_t number) {
    Text bytes = find_field(message, number).bytes;
    return bytes.start ? bytes : wits_text("");
}

typedef enum Kind {
    MODEL,
    TRAINING_INFO,
    FUNCTION,
    GRAPH,
    NODE,
    ATTRIBUTE,
    SPARSE_TENSOR,
    TENSOR,
} Kind;

/// Every field through which a tensor can be reached.
static const struct {
    Kind parent;
    uint64_t number;
    Kind child;
} NESTING[] = {
    {MODEL, 7, GRAPH},
    {MODEL, 20, TRAINING_INFO},
    {MODEL, 25, FUNCTION},
    {TRAINING_INFO, 1, GRAPH},
    {TRAINING_INFO, 2, GRAPH},
    {FUNCTION, 7, NODE},
    {FUNCTION, 11, ATTRIBUTE},
    {GRAPH, 1, NODE},
    {GRAPH, 5, TENSOR},
    {GRAPH, 15, SPARSE_TENSOR},
    {NODE, 5, ATTRIBUTE},
    {ATTRIBUTE, 5, TENSOR},
    {ATTRIBUTE, 6, GRAPH},
    {ATTRIBUTE, 10, TENSOR},
    {ATTRIBUTE, 11, GRAPH},
    {ATTRIBUTE, 22, SPARSE_TENSOR},
    {ATTRIBUTE, 23, SPARSE_TENSOR},
    {SPARSE_TENSOR, 1, TENSOR},
    {SPARSE_TENSOR, 2, TENSOR},
};

static WitsStatus refuse_external_data(Text tensor, WitsError *error) {
    enum {
        EXTERNAL_DATA = 13
    };
    for (Field field; take_field(&tensor, &field);)
        if (field.number == EXTERNAL_DATA && wits_text_is(find_bytes(field.bytes, 1), "location"))
            return wits_invalid(error,
                                "the model keeps its weights in a second file, '%.*s'; export it "
                                "again with the weights inside (in torch, external_data=False)",
                                TEXT_QUOTE(find_bytes(field.bytes, 2)));
    return WITS_OK;
}

static WitsStatus check_message(Text message, Kind kind, int32_t depth, WitsError *error) {
    if (depth > MAX_NESTING)
        return wits_invalid(error, "the model nests past the limit of %d levels", MAX_NESTING);
    if (kind == TENSOR)
        WITS_TRY(refuse_external_data(message, error));
    for (Field field; take_field(&message, &field);)
        for (int32_t i = 0; i < WITS_COUNT(NESTING); i++)
            if (NESTING[i].parent == kind && NESTING[i].number == field.number)
                WITS_TRY(check_message(field.bytes, NESTING[i].child, depth + 1, error));
    if (message.length)
        return wits_invalid(error, "the file is not an ONNX model, or it is cut short");
    return WITS_OK;
}

/// Reads a ValueInfoProto: its name (1), and its type's (2) tensor type (1).
static WitsStatus add_tensor(Text info, TensorList *list, WitsError *error) {
    Text name = find_bytes(info, 1), type = find_bytes(find_bytes(info, 2), 1);
    WitsTensor tensor = {.type = (WitsElementType)(find_field(type, 1).value & 0xFF)};
    if (!wits_element_size(tensor.type))
        return wits_invalid(
            error, "'%.*s' is not a tensor of float32, float64, int32, int64, uint8 or bool",
            TEXT_QUOTE(name));
    Text shape = find_bytes(type, 2);
    for (Field dimension; take_field(&shape, &dimension);) {
        if (tensor.rank == WITS_MAX_TENSOR_RANK)
            return wits_invalid(error, "'%.*s' is past the limit of %d dimensions",
                                TEXT_QUOTE(name), WITS_MAX_TENSOR_RANK);
        Field size = find_field(dimension.bytes, 1);
        tensor.shape[tensor.rank++] =
            size.number && size.value <= INT32_MAX ? (int64_t)size.value : -1;
    }
    if (!WITS_RESERVE(list->items, list->capacity, list->count + 1) ||
        !(tensor.name = wits_text_copy(name)))
        return wits_no_memory(error);
    list->items[list->count++] = tensor;
    return WITS_OK;
}

/// Older exporters list a graph's weights (5) among its inputs.
static bool is_weight(Text graph, Text name) {
    for (Field field; take_field(&graph, &field);) {
        Text weight = field.number == 5 ? find_bytes(field.bytes, 8) : wits_text("");
        if (weight.length == name.length && memcmp(weight.start, name.start, name.length) == 0)
            return true;
    }
    return false;
}

static WitsStatus add_metadata(Text entry, OnnxFile *file, WitsError *error) {
    if (!WITS_RESERVE(file->metadata, file->metadata_capacity, file->metadata_count + 1))
        return wits_no_memory(error);
    MetadataEntry *added = &file->metadata[file->metadata_count++];
    *added =
        (MetadataEntry){wits_text_copy(find_bytes(entry, 1)), wits_text_copy(find_bytes(entry, 2))};
    return added->key && added->value ? WITS_OK : wits_no_memory(error);
}

WitsStatus wits_onnx_read(const void *bytes, size_t size, OnnxFile *file, WitsError *error) {
    enum {
        MODEL_GRAPH = 7,
        MODEL_METADATA = 14,
        GRAPH_INPUT = 11,
        GRAPH_OUTPUT = 12
    };
    *file = (OnnxFile){0};
    Text model = {bytes, size};
    WITS_TRY(check_message(model, MODEL, 0, error));
    Text graph = find_bytes(model, MODEL_GRAPH), rest = graph;
    for (Field field; take_field(&rest, &field);) {
        if (field.number == GRAPH_INPUT && !is_weight(graph, find_bytes(field.bytes, 1)))
            WITS_TRY(add_tensor(field.bytes, &file->inputs, error));
        if (field.number == GRAPH_OUTPUT)
            WITS_TRY(add_tensor(field.bytes, &file->outputs, error));
    }
    for (Field field; take_field(&model, &field);)
        if (field.number == MODEL_METADATA)
            WITS_TRY(add_metadata(field.bytes, file, error));
    if (!file->outputs.count)
        return wits_invalid(error, "the file is not an ONNX model: it has no outputs");
    return WITS_OK;
}

static void free_tensors(TensorList *list) {
    for (int32_t i = 0; i < list->count; i++)
        free((char *)list->items[i].name);
    free(list->items);
}

void wits_onnx_free(OnnxFile *file) {
    free_tensors(&file->inputs);
    free_tensors(&file->outputs);
    for (int32_t i = 0; i < file->metadata_count; i++) {
        free(file->metadata[i].key);
        free(file->metadata[i].value);
    }
    free(file->metadata);
}
