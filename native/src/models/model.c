/// Loading and running a model.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "models/onnx_file.h"
#include "models/ort.h"

struct WitsModel {
    OnnxFile file;
    Ort ort;
    OrtEnv *environment;
    OrtMemoryInfo *memory;
    OrtSession *session;
    const char **names; ///< Of the inputs, then the outputs.
    OrtValue **values;  ///< Likewise, from the last run.
    WitsTensor *results;
};

size_t wits_element_size(WitsElementType type) {
    switch (type) {
    case WITS_UINT8:
    case WITS_BOOL: return 1;
    case WITS_FLOAT32:
    case WITS_INT32: return 4;
    case WITS_FLOAT64:
    case WITS_INT64: return 8;
    default: return 0;
    }
}

int64_t wits_tensor_length(const WitsTensor *tensor) {
    int64_t length = 1;
    for (int32_t i = 0; i < tensor->rank; i++)
        length *= tensor->shape[i];
    return length;
}

static WitsStatus check(const WitsModel *model, OrtStatus *status, WitsError *error) {
    if (!status)
        return WITS_OK;
    wits_invalid(error, "ONNX Runtime: %s", model->ort.GetErrorMessage(status));
    model->ort.ReleaseStatus(status);
    return WITS_INVALID;
}

/// Failures come back as statuses; the library itself prints nothing.
static void discard_log(void *context, int severity, const char *category, const char *log_id,
                        const char *location, const char *message) {
    (void)context, (void)severity, (void)category, (void)log_id, (void)location, (void)message;
}

static WitsStatus open_session(WitsModel *model, const void *bytes, size_t size, WitsError *error) {
    const Ort *ort = &model->ort;
    OrtSessionOptions *options = NULL;
    OrtStatus *status = ort->CreateEnvWithCustomLogger(discard_log, NULL, ORT_LOG_FATAL_ONLY,
                                                       "wits", &model->environment);
    if (!status)
        status = ort->DisableTelemetryEvents(model->environment);
    if (!status)
        status = ort->CreateCpuMemoryInfo(ORT_PLAIN_ALLOCATOR, ORT_DEFAULT_MEMORY, &model->memory);
    if (!status)
        status = ort->CreateSessionOptions(&options);
    // The models are small, and a game's cores are not ours to fill with spinning threads.
    if (!status)
        status = ort->SetIntraOpNumThreads(options, 1);
    if (!status)
        status =
            ort->CreateSessionFromArray(model->environment, bytes, size, options, &model->session);
    if (options)
        ort->ReleaseSessionOptions(options);
    return check(model, status, error);
}

static WitsStatus load(WitsModel *model, const void *bytes, size_t size, const char *runtime_path,
                       WitsError *error) {
    WITS_TRY(wits_onnx_read(bytes, size, &model->file, error));
    const TensorList *inputs = &model->file.inputs, *outputs = &model->file.outputs;
    size_t count = (size_t)inputs->count + (size_t)outputs->count;
    model->names = wits_allocate(count, sizeof *model->names);
    model->values = wits_allocate(count, sizeof *model->values);
    model->results = wits_allocate((size_t)outputs->count, sizeof *model->results);
    if (!model->names || !model->values || !model->results)
        return wits_no_memory(error);
    for (int32_t i = 0; i < inputs->count; i++)
        model->names[i] = inputs->items[i].name;
    for (int32_t i = 0; i < outputs->count; i++)
        model->names[inputs->count + i] = outputs->items[i].name;
    WITS_TRY(wits_ort_open(runtime_path, &model->ort, error));
    return open_session(model, bytes, size, error);
}

WitsStatus wits_model_load(const void *bytes, size_t size, const char *runtime_path,
                           WitsModel **model, WitsError *error) {
    *model = NULL;
    if (size > WITS_MAX_MODEL_BYTES)
        return wits_invalid(error, "the model is past the limit of %d MB",
                            WITS_MAX_MODEL_BYTES >> 20);
    WitsModel *loaded = wits_allocate(1, sizeof *loaded);
    WitsStatus status =
        loaded ? load(loaded, bytes, size, runtime_path, error) : wits_no_memory(error);
    if (status == WITS_OK)
        *model = loaded;
    else
        wits_model_destroy(loaded);
    return status;
}

static void release_values(WitsModel *model) {
    for (int32_t i = 0; i < model->file.inputs.count + model->file.outputs.count; i++) {
        if (model->values[i])
            model->ort.ReleaseValue(model->values[i]);
        model->values[i] = NULL;
    }
}

void wits_model_destroy(WitsModel *model) {
    if (!model)
        return;
    if (model->session) {
        release_values(model);
        model->ort.ReleaseSession(model->session);
    }
    if (model->memory)
        model->ort.ReleaseMemoryInfo(model->memory);
    if (model->environment)
        model->ort.ReleaseEnv(model->environment);
    wits_onnx_free(&model->file);
    free(model->names);
    free(model->values);
    free(model->results);
    free(model);
}

const char *wits_model_metadata(const WitsModel *model, const char *key) {
    for (int32_t i = 0; i < model->file.metadata_count; i++)
        if (strcmp(model->file.metadata[i].key, key) == 0)
            return model->file.metadata[i].value;
    return NULL;
}

const WitsTensor *wits_model_inputs(const WitsModel *model, int32_t *count) {
    *count = model->file.inputs.count;
    return model->file.inputs.items;
}

const WitsTensor *wits_model_outputs(const WitsModel *model, int32_t *count) {
    *count = model->file.outputs.count;
    return model->file.outputs.items;
}

static WitsStatus wrap_input(WitsModel *model, const WitsTensor *input, WitsError *error) {
    int32_t index = 0;
    while (index < model->file.inputs.count && strcmp(model->names[index], input->name) != 0)
        index++;
    if (index == model->file.inputs.count || model->values[index])
        return wits_invalid(error, "the model has no input '%s', or it is given twice",
                            input->name);
    double length = input->rank >= 0 && input->rank <= WITS_MAX_TENSOR_RANK ? 1 : -1;
    for (int32_t i = 0; length >= 0 && i < input->rank; i++)
        length = input->shape[i] < 0 ? -1 : length * (double)input->shape[i];
    if (length < 0 || length > INT32_MAX)
        return wits_invalid(error, "the input '%s' has an impossible shape", input->name);
    // ONNX Runtime wants an address even for no elements, and does not write to its inputs.
    void *data = length > 0 ? (void *)input->data : (void *)model;
    return check(model,
                 model->ort.CreateTensorWithDataAsOrtValue(
                     model->memory, data, (size_t)length * wits_element_size(input->type),
                     input->shape, (size_t)input->rank, (int)input->type, &model->values[index]),
                 error);
}

static WitsStatus unwrap_output(WitsModel *model, int32_t index, WitsError *error) {
    const Ort *ort = &model->ort;
    OrtValue *value = model->values[model->file.inputs.count + index];
    WitsTensor *result = &model->results[index];
    *result = model->file.outputs.items[index];
    OrtShape *shape;
    size_t rank = 0;
    void *data = NULL;
    WITS_TRY(check(model, ort->GetTensorTypeAndShape(value, &shape), error));
    OrtStatus *status = ort->GetDimensionsCount(shape, &rank);
    if (!status && rank <= WITS_MAX_TENSOR_RANK)
        status = ort->GetDimensions(shape, result->shape, rank);
    if (!status)
        status = ort->GetTensorMutableData(value, &data);
    ort->ReleaseTensorTypeAndShapeInfo(shape);
    WITS_TRY(check(model, status, error));
    if (rank > WITS_MAX_TENSOR_RANK)
        return wits_invalid(error, "'%s' is past the limit of %d dimensions", result->name,
                            WITS_MAX_TENSOR_RANK);
    result->rank = (int32_t)rank;
    result->data = data;
    return WITS_OK;
}

WitsStatus wits_model_run(WitsModel *model, const WitsTensor *inputs, int32_t input_count,
                          const WitsTensor **outputs, WitsError *error) {
    int32_t expected = model->file.inputs.count, output_count = model->file.outputs.count;
    release_values(model);
    for (int32_t i = 0; i < input_count; i++)
        WITS_TRY(wrap_input(model, &inputs[i], error));
    for (int32_t i = 0; i < expected; i++)
        if (!model->values[i])
            return wits_invalid(error, "the input '%s' is missing", model->names[i]);
    WITS_TRY(check(model,
                   model->ort.Run(model->session, NULL, model->names,
                                  (const OrtValue *const *)model->values, (size_t)expected,
                                  model->names + expected, (size_t)output_count,
                                  model->values + expected),
                   error));
    for (int32_t i = 0; i < output_count; i++)
        WITS_TRY(unwrap_output(model, i, error));
    *outputs = model->results;
    return WITS_OK;
}
