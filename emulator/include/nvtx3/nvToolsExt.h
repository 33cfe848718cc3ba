/* NVTX, whose calls tell a profiler what a program is doing. No profiler can attach to the cuweld
   emulator, so they do what NVIDIA's do without one: nothing. */
#ifndef NVTX_VERSION
#define NVTX_VERSION 3

#include <stddef.h>
#include <stdint.h>

#define NVTX_SUCCESS 0
#define NVTX_FAIL 1
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxResourceAttributes_t))
#define NVTX_RESOURCE_CLASS_GENERIC 1
#define NVTX_RESOURCE_MAKE_TYPE(kind, index) (NVTX_RESOURCE_CLASS_##kind << 16 | (index))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;
typedef struct nvtxResourceHandle* nvtxResourceHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef enum nvtxResourceGenericType_t {
  NVTX_RESOURCE_TYPE_UNKNOWN = 0,
  NVTX_RESOURCE_TYPE_GENERIC_POINTER = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 1),
  NVTX_RESOURCE_TYPE_GENERIC_HANDLE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX
} nvtxResourceGenericType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

typedef struct nvtxResourceAttributes_v0 {
  uint16_t version;
  uint16_t size;
  int32_t identifierType;
  union identifier_t {
    const void* pValue;
    uint64_t ullValue;
  } identifier;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxResourceAttributes_v0, nvtxResourceAttributes_t;

/* The functions are defined here, so there is nothing to link. C needs names for their parameters,
   and this declares one that goes unused. */
#define CUWELD_NVTX static __inline__ __attribute__((unused))
#define CUWELD_UNUSED(Type, name) Type name __attribute__((unused))
#define CUWELD_DOMAIN CUWELD_UNUSED(nvtxDomainHandle_t, domain)
#define CUWELD_EVENT CUWELD_UNUSED(const nvtxEventAttributes_t*, event)

CUWELD_NVTX void nvtxInitialize(CUWELD_UNUSED(const void*, reserved)) {}
CUWELD_NVTX void nvtxMarkEx(CUWELD_EVENT) {}
CUWELD_NVTX int nvtxRangePushEx(CUWELD_EVENT) { return NVTX_NO_PUSH_POP_TRACKING; }
CUWELD_NVTX int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
CUWELD_NVTX nvtxRangeId_t nvtxRangeStartEx(CUWELD_EVENT) { return 0; }
CUWELD_NVTX void nvtxRangeEnd(CUWELD_UNUSED(nvtxRangeId_t, range)) {}

CUWELD_NVTX void nvtxDomainDestroy(CUWELD_DOMAIN) {}
CUWELD_NVTX void nvtxDomainMarkEx(CUWELD_DOMAIN, CUWELD_EVENT) {}
CUWELD_NVTX int nvtxDomainRangePushEx(CUWELD_DOMAIN, CUWELD_EVENT) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
CUWELD_NVTX int nvtxDomainRangePop(CUWELD_DOMAIN) { return NVTX_NO_PUSH_POP_TRACKING; }
CUWELD_NVTX nvtxRangeId_t nvtxDomainRangeStartEx(CUWELD_DOMAIN, CUWELD_EVENT) { return 0; }
CUWELD_NVTX void nvtxDomainRangeEnd(CUWELD_DOMAIN, CUWELD_UNUSED(nvtxRangeId_t, range)) {}
CUWELD_NVTX nvtxResourceHandle_t nvtxDomainResourceCreate(CUWELD_DOMAIN,
                                                          CUWELD_UNUSED(nvtxResourceAttributes_t*,
                                                                        attributes)) {
  return NULL;
}
CUWELD_NVTX void nvtxDomainResourceDestroy(CUWELD_UNUSED(nvtxResourceHandle_t, resource)) {}

/* A function that takes text ends in A for narrow characters, and in W for wide ones. */
#define CUWELD_WITH_TEXT(ending, text)                                                   \
  CUWELD_NVTX void nvtxMark##ending(text) {}                                             \
  CUWELD_NVTX int nvtxRangePush##ending(text) { return NVTX_NO_PUSH_POP_TRACKING; }      \
  CUWELD_NVTX nvtxRangeId_t nvtxRangeStart##ending(text) { return 0; }                   \
  CUWELD_NVTX void nvtxNameCategory##ending(CUWELD_UNUSED(uint32_t, category), text) {}  \
  CUWELD_NVTX void nvtxNameOsThread##ending(CUWELD_UNUSED(uint32_t, thread), text) {}    \
  CUWELD_NVTX nvtxDomainHandle_t nvtxDomainCreate##ending(text) { return NULL; }         \
  CUWELD_NVTX nvtxStringHandle_t nvtxDomainRegisterString##ending(CUWELD_DOMAIN, text) { \
    return NULL;                                                                         \
  }                                                                                      \
  CUWELD_NVTX void nvtxDomainNameCategory##ending(CUWELD_DOMAIN,                         \
                                                  CUWELD_UNUSED(uint32_t, category), text) {}
CUWELD_WITH_TEXT(A, CUWELD_UNUSED(const char*, text))
CUWELD_WITH_TEXT(W, CUWELD_UNUSED(const wchar_t*, text))
#undef CUWELD_WITH_TEXT
#undef CUWELD_EVENT
#undef CUWELD_DOMAIN

#ifdef UNICODE
#define CUWELD_NVTX_ENDING(name) name##W
#else
#define CUWELD_NVTX_ENDING(name) name##A
#endif
#define nvtxMark CUWELD_NVTX_ENDING(nvtxMark)
#define nvtxRangePush CUWELD_NVTX_ENDING(nvtxRangePush)
#define nvtxRangeStart CUWELD_NVTX_ENDING(nvtxRangeStart)
#define nvtxNameCategory CUWELD_NVTX_ENDING(nvtxNameCategory)
#define nvtxNameOsThread CUWELD_NVTX_ENDING(nvtxNameOsThread)
#define nvtxDomainCreate CUWELD_NVTX_ENDING(nvtxDomainCreate)
#define nvtxDomainRegisterString CUWELD_NVTX_ENDING(nvtxDomainRegisterString)
#define nvtxDomainNameCategory CUWELD_NVTX_ENDING(nvtxDomainNameCategory)

#endif
