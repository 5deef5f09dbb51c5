// Texture and surface references, which CUDA 12 removed. Newer code uses their
// names for its own things, so a file gets them only if it fails without.
#pragma once

template <class Texel, int Dimensions = 1, int ReadMode = 0> struct texture {
  int normalized;
  __SYNCLINT_API(TextureFilterMode) filterMode;
  __SYNCLINT_API(TextureAddressMode) addressMode[3];
  __SYNCLINT_API(ChannelFormatDesc) channelDesc;
};
template <class Texel, int Dimensions = 1> struct surface {};

// A normalised read gives floats, as many as the texel has components.
template <class Texel, int ReadMode> struct __texture_result {
  using type = Texel;
};
template <class Texel> struct __texture_result<Texel, 1> {
  template <class Four> static auto of(int) -> decltype(Four().w, float4());
  template <class Two> static auto of(long) -> decltype(Two().y, float2());
  template <class One> static float of(...);
  using type = decltype(of<Texel>(0));
};

#define __SYNCLINT_FETCH_BY_REFERENCE(name)                                    \
  template <class Texel, int Dimensions, int ReadMode, class... Coordinates>   \
  __device__ typename __texture_result<Texel, ReadMode>::type name(            \
      const texture<Texel, Dimensions, ReadMode> &, Coordinates...);
__SYNCLINT_FETCH_BY_REFERENCE(tex1Dfetch)
__SYNCLINT_FETCH_BY_REFERENCE(tex1D)
__SYNCLINT_FETCH_BY_REFERENCE(tex2D)
__SYNCLINT_FETCH_BY_REFERENCE(tex3D)
__SYNCLINT_FETCH_BY_REFERENCE(tex1DLayered)
__SYNCLINT_FETCH_BY_REFERENCE(tex2DLayered)
__SYNCLINT_FETCH_BY_REFERENCE(texCubemap)

#define __SYNCLINT_WRITE_BY_REFERENCE(name)                                    \
  template <class Value, class Texel, int Dimensions, class... Coordinates>    \
  __device__ void name(Value, const surface<Texel, Dimensions> &,              \
                       Coordinates...);
__SYNCLINT_WRITE_BY_REFERENCE(surf1Dwrite)
__SYNCLINT_WRITE_BY_REFERENCE(surf2Dwrite)
__SYNCLINT_WRITE_BY_REFERENCE(surf3Dwrite)
