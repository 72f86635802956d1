#pragma once

// Comes before any header of Highway's. SSSE3 gains little over the fallback, and the kernels keep
// vectors in structs, which the sizeless ones of SVE and RVV don't allow.
#ifndef SINEW_FEW_SIMD_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#else
// A sanitized target is slow to compile, so those builds keep one with vectors, and the fallback.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#endif
