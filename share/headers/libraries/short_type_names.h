// The integer types that many projects declare in some header of their own.
#pragma once

#include <stdint.h>

#define __SYNCLINT_SHORT_NAMES(bits)                                           \
  typedef int##bits##_t int##bits, i##bits;                                    \
  typedef uint##bits##_t uint##bits, u##bits;
__SYNCLINT_SHORT_NAMES(8)
__SYNCLINT_SHORT_NAMES(16)
__SYNCLINT_SHORT_NAMES(32)
__SYNCLINT_SHORT_NAMES(64)
typedef unsigned char uchar;
