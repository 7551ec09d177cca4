/* The C types and functions of the Haskell report's foreign function interface, for a package's C sources. */
#ifndef MC_HSFFI_H
#define MC_HSFFI_H

#include <float.h>
#include <stdint.h>

#include "ghcconfig.h"

typedef uint32_t HsChar;
typedef int64_t HsInt;
typedef uint64_t HsWord;
typedef int8_t HsInt8;
typedef int16_t HsInt16;
typedef int32_t HsInt32;
typedef int64_t HsInt64;
typedef uint8_t HsWord8;
typedef uint16_t HsWord16;
typedef uint32_t HsWord32;
typedef uint64_t HsWord64;
typedef float HsFloat;
typedef double HsDouble;
typedef int64_t HsBool;
typedef void* HsPtr;
typedef void* HsStablePtr;
typedef void (*HsFunPtr)(void);

#define HS_BOOL_FALSE 0
#define HS_BOOL_TRUE 1
#define HS_INT_MIN INT64_MIN
#define HS_INT_MAX INT64_MAX
#define HS_WORD_MAX UINT64_MAX

#ifdef __cplusplus
extern "C" {
#endif
void hs_free_stable_ptr(HsStablePtr pointer);
void hs_free_fun_ptr(HsFunPtr function);
#ifdef __cplusplus
}
#endif

#endif
