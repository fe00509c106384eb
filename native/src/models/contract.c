#include "models/contract.h"

#include <math.h>
#include <string.h>

WitsStatus wits_check_model(const WitsModel *model, const char *kind, WitsError *error) {
    const char *its_kind = wits_model_metadata(model, "wits.kind");
    const char *its_version = wits_model_metadata(model, "wits.version");
    int32_t version;
    if (!its_kind || !its_version || !wits_text_to_integer(wits_text(its_version), &version))
        return wits_invalid(error, "the model was not trained by Wits, so it is not a %s", kind);
    if (strcmp(its_kind, kind) != 0)
        return wits_invalid(error, "the model is a %.40s, not a %s", its_kind, kind);
    if (version > WITS_MODEL_VERSION)
        return wits_invalid(error,
                            "the model is version %d, but this Wits reads up to %d; update Wits",
                            version, WITS_MODEL_VERSION);
    return WITS_OK;
}

WitsStatus wits_open_model_list(const WitsModel *model, const char *key, Lines *lines,
                                WitsError *error) {
    const char *text = wits_model_metadata(model, key);
    if (!text)
        return wits_invalid(error, "the model's metadata has no '%s'", key);
    return wits_lines_open(lines, text, strlen(text), error);
}

WitsStatus wits_find_numbers(const WitsModel *model, const WitsTensor *outputs, const char *name,
                             int64_t length, const float **numbers, WitsError *error) {
    int32_t count;
    const WitsTensor *output = outputs;
    wits_model_outputs(model, &count);
    for (; count && strcmp(output->name, name) != 0; count--)
        output++;
    if (!count || output->type != WITS_FLOAT32 || wits_tensor_length(output) != length)
        return wits_invalid(error, "the model's output '%s' is not %lld float32 numbers", name,
                            (long long)length);
    *numbers = output->data;
    for (int64_t i = 0; i < length; i++)
        if (!isfinite((*numbers)[i]))
            return wits_invalid(error, "the model's output '%s' holds NaN or infinity", name);
    return WITS_OK;
}

WitsStatus wits_run_for_numbers(WitsModel *model, const WitsTensor *inputs, int32_t input_count,
                                const char *name, int64_t length, const float **numbers,
                                WitsError *error) {
    const WitsTensor *outputs;
    WITS_TRY(wits_model_run(model, inputs, input_count, &outputs, error));
    return wits_find_numbers(model, outputs, name, length, numbers, error);
}

int32_t wits_best_score(const float *scores, int32_t count) {
    int32_t best = 0;
    for (int32_t i = 1; i < count; i++)
        if (scores[i] > scores[best])
            best = i;
    return best;
}
