// Reading and writing through texture and surface objects.
#pragma once

#define __SYNCLINT_READ(name)                                                  \
  template <class Texel, class... Coordinates>                                 \
  __device__ Texel name(unsigned long long object, Coordinates...);            \
  template <class Texel, class... Coordinates>                                 \
  __device__ void name(Texel *, unsigned long long object, Coordinates...);
#define __SYNCLINT_TEXTURE(shape)                                              \
  __SYNCLINT_READ(tex##shape)                                                  \
  __SYNCLINT_READ(tex##shape##Lod)                                             \
  __SYNCLINT_READ(tex##shape##Grad)                                            \
  __SYNCLINT_READ(surf##shape##read)                                           \
  template <class Texel, class... Coordinates>                                 \
  __device__ void surf##shape##write(Texel, unsigned long long object,         \
                                     Coordinates...);
__SYNCLINT_TEXTURE(1D)
__SYNCLINT_TEXTURE(2D)
__SYNCLINT_TEXTURE(3D)
__SYNCLINT_TEXTURE(1DLayered)
__SYNCLINT_TEXTURE(2DLayered)
__SYNCLINT_TEXTURE(Cubemap)
__SYNCLINT_TEXTURE(CubemapLayered)
__SYNCLINT_READ(tex1Dfetch)
__SYNCLINT_READ(tex2Dgather)
