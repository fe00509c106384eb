/// The part of ONNX Runtime's C API that Wits uses.
///
/// The official wheels carry the library but no header. Its table of functions only ever grows at
/// the end, so each function is declared here with its place in that table; a test checks the
/// places against the real header.
#ifndef WITS_SRC_MODELS_ORT_H
#define WITS_SRC_MODELS_ORT_H

#include "wits/base.h"

typedef struct OrtStatus OrtStatus;
typedef struct OrtEnv OrtEnv;
typedef struct OrtSession OrtSession;
typedef struct OrtSessionOptions OrtSessionOptions;
typedef struct OrtMemoryInfo OrtMemoryInfo;
typedef struct OrtValue OrtValue;
typedef struct OrtTensorTypeAndShapeInfo OrtShape;

typedef void (*OrtLogger)(void *context, int severity, const char *category, const char *log_id,
                          const char *location, const char *message);

enum {
    ORT_OLDEST_API = 17,
    ORT_LOG_FATAL_ONLY = 4,
    ORT_PLAIN_ALLOCATOR = 0,
    ORT_DEFAULT_MEMORY = 0,
};

// clang-format off
#define ORT_FUNCTIONS(F) \
    F(2, const char *, GetErrorMessage, (const OrtStatus *)) \
    F(4, OrtStatus *, CreateEnvWithCustomLogger, (OrtLogger, void *, int, const char *, OrtEnv **)) \
    F(6, OrtStatus *, DisableTelemetryEvents, (const OrtEnv *)) \
    F(8, OrtStatus *, CreateSessionFromArray, (const OrtEnv *, const void *, size_t, const OrtSessionOptions *, OrtSession **)) \
    F(9, OrtStatus *, Run, (OrtSession *, const void *, const char *const *, const OrtValue *const *, size_t, const char *const *, size_t, OrtValue **)) \
    F(10, OrtStatus *, CreateSessionOptions, (OrtSessionOptions **)) \
    F(24, OrtStatus *, SetIntraOpNumThreads, (OrtSessionOptions *, int)) \
    F(49, OrtStatus *, CreateTensorWithDataAsOrtValue, (const OrtMemoryInfo *, void *, size_t, const int64_t *, size_t, int, OrtValue **)) \
    F(51, OrtStatus *, GetTensorMutableData, (OrtValue *, void **)) \
    F(61, OrtStatus *, GetDimensionsCount, (const OrtShape *, size_t *)) \
    F(62, OrtStatus *, GetDimensions, (const OrtShape *, int64_t *, size_t)) \
    F(65, OrtStatus *, GetTensorTypeAndShape, (const OrtValue *, OrtShape **)) \
    F(69, OrtStatus *, CreateCpuMemoryInfo, (int, int, OrtMemoryInfo **)) \
    F(92, void, ReleaseEnv, (OrtEnv *)) \
    F(93, void, ReleaseStatus, (OrtStatus *)) \
    F(94, void, ReleaseMemoryInfo, (OrtMemoryInfo *)) \
    F(95, void, ReleaseSession, (OrtSession *)) \
    F(96, void, ReleaseValue, (OrtValue *)) \
    F(99, void, ReleaseTensorTypeAndShapeInfo, (OrtShape *)) \
    F(100, void, ReleaseSessionOptions, (OrtSessionOptions *))
// clang-format on

typedef struct Ort {
#define ORT_FIELD(place, result, name, parameters) result(*name) parameters;
    ORT_FUNCTIONS(ORT_FIELD)
#undef ORT_FIELD
} Ort;

/// Opens the library at `path`, or with NULL, the one beside Wits. It stays open for good, since
/// unloading it under its own threads is not safe.
WitsStatus wits_ort_open(const char *path, Ort *ort, WitsError *error);

#endif
