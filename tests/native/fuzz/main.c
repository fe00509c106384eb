/// The program that libFuzzer drives. $WITS_TARGET names the target, and the seeds for it are
/// written into the folder $WITS_CORPUS.
#include "targets.h"

static Target target;

static void write_seed(const char *name, const char *bytes, size_t size) {
    static int32_t count;
    char path[4096];
    if (find_target(name) != target)
        return;
    snprintf(path, sizeof path, "%s/seed-%d", getenv("WITS_CORPUS"), count++);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && !fclose(file));
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    CHECK(getenv("WITS_TARGET") && getenv("WITS_CORPUS"));
    target = find_target(getenv("WITS_TARGET"));
    make_seeds(write_seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target((const char *)bytes, size);
    return 0;
}
