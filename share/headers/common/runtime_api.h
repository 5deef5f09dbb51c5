// The runtime API, under CUDA's or HIP's prefix. Host code matters only for its
// launches, so the other functions take any arguments.
#pragma once

#define _N(name) __SYNCLINT_API(name)
#define _F(name) __SYNCLINT_API(name)(...)
#define _HANDLE(name) typedef struct _N(name##_st) * _N(name##_t)

enum _N(Error) {
  _N(Success),
  _N(ErrorInvalidValue),
  _N(ErrorMemoryAllocation),
  _N(ErrorInitializationError),
  _N(ErrorAssert),
  _N(ErrorCudartUnloading),
  _N(ErrorCooperativeLaunchTooLarge),
  _N(ErrorDeinitialized),
  _N(ErrorGraphExecUpdateFailure),
  _N(ErrorHostMemoryAlreadyRegistered),
  _N(ErrorIllegalAddress),
  _N(ErrorInsufficientDriver),
  _N(ErrorInvalidConfiguration),
  _N(ErrorInvalidDevice),
  _N(ErrorInvalidDeviceFunction),
  _N(ErrorInvalidDevicePointer),
  _N(ErrorLaunchFailure),
  _N(ErrorLaunchOutOfResources),
  _N(ErrorLaunchTimeout),
  _N(ErrorNoDevice),
  _N(ErrorNoKernelImageForDevice),
  _N(ErrorNotReady),
  _N(ErrorNotSupported),
  _N(ErrorOutOfMemory),
  _N(ErrorPeerAccessAlreadyEnabled),
  _N(ErrorPeerAccessNotEnabled),
  _N(ErrorUnknown)
};
typedef _N(Error) _N(Error_t);

typedef struct CUstream_st *_N(Stream_t);
typedef struct CUevent_st *_N(Event_t);
_HANDLE(Function);
_HANDLE(Graph);
_HANDLE(GraphExec);
_HANDLE(GraphNode);
_HANDLE(Kernel);
_HANDLE(MemPool);
_HANDLE(MipmappedArray);
_HANDLE(ExternalMemory);
_HANDLE(ExternalSemaphore);
typedef struct _N(Array) * _N(Array_t);
typedef const _N(Array) * _N(Array_const_t);
typedef struct _N(GraphicsResource) * _N(GraphicsResource_t);
typedef unsigned long long _N(TextureObject_t), _N(SurfaceObject_t);
typedef void (*_N(HostFn_t))(void *);
typedef void (*_N(StreamCallback_t))(_N(Stream_t), _N(Error_t), void *);
constexpr _N(Stream_t) _N(StreamPerThread) = nullptr,
                       _N(StreamLegacy) = nullptr;

// Flags. Their values decide nothing that synclint looks at.
enum {
  _N(ArrayCubemap),
  _N(ArrayDefault),
  _N(ArrayLayered),
  _N(ArraySurfaceLoadStore),
  _N(CpuDeviceId),
  _N(DeviceMapHost),
  _N(DeviceScheduleAuto),
  _N(DeviceScheduleBlockingSync),
  _N(DeviceScheduleSpin),
  _N(DeviceScheduleYield),
  _N(EventBlockingSync),
  _N(EventDefault),
  _N(EventDisableTiming),
  _N(EventInterprocess),
  _N(GraphicsMapFlagsNone),
  _N(GraphicsMapFlagsReadOnly),
  _N(GraphicsMapFlagsWriteDiscard),
  _N(GraphicsRegisterFlagsNone),
  _N(GraphicsRegisterFlagsWriteDiscard),
  _N(HostAllocDefault),
  _N(HostAllocMapped),
  _N(HostAllocPortable),
  _N(HostAllocWriteCombined),
  _N(HostRegisterDefault),
  _N(HostRegisterMapped),
  _N(HostRegisterPortable),
  _N(HostRegisterReadOnly),
  _N(IpcMemLazyEnablePeerAccess),
  _N(MemAttachGlobal),
  _N(MemAttachHost),
  _N(MemAttachSingle),
  _N(OccupancyDefault),
  _N(SharedmemCarveoutDefault),
  _N(SharedmemCarveoutMaxL1),
  _N(SharedmemCarveoutMaxShared),
  _N(StreamNonBlocking),
  _N(TextureType1D),
  _N(TextureType2D),
  _N(TextureType3D),
  _N(TextureType1DLayered),
  _N(TextureType2DLayered),
  _N(TextureTypeCubemap)
};
enum _N(MemcpyKind) {
  _N(MemcpyHostToHost),
  _N(MemcpyHostToDevice),
  _N(MemcpyDeviceToHost),
  _N(MemcpyDeviceToDevice),
  _N(MemcpyDefault)
};
enum _N(MemoryType) {
  _N(MemoryTypeUnregistered),
  _N(MemoryTypeHost),
  _N(MemoryTypeDevice),
  _N(MemoryTypeManaged)
};
enum _N(MemoryAdvise) {
  _N(MemAdviseSetAccessedBy),
  _N(MemAdviseSetPreferredLocation),
  _N(MemAdviseSetReadMostly),
  _N(MemAdviseSetCoarseGrain)
};
enum _N(ComputeMode) {
  _N(ComputeModeDefault),
  _N(ComputeModeExclusive),
  _N(ComputeModeProhibited),
  _N(ComputeModeExclusiveProcess)
};
enum _N(FuncAttribute) {
  _N(FuncAttributeMaxDynamicSharedMemorySize),
  _N(FuncAttributeNonPortableClusterSizeAllowed),
  _N(FuncAttributePreferredSharedMemoryCarveout)
};
enum _N(FuncCache) {
  _N(FuncCachePreferNone),
  _N(FuncCachePreferShared),
  _N(FuncCachePreferL1),
  _N(FuncCachePreferEqual)
};
enum _N(SharedMemConfig) {
  _N(SharedMemBankSizeDefault),
  _N(SharedMemBankSizeFourByte),
  _N(SharedMemBankSizeEightByte)
};
enum _N(Limit) {
  _N(LimitStackSize),
  _N(LimitPrintfFifoSize),
  _N(LimitMallocHeapSize),
  _N(LimitDevRuntimeSyncDepth),
  _N(LimitDevRuntimePendingLaunchCount),
  _N(LimitMaxL2FetchGranularity),
  _N(LimitPersistingL2CacheSize)
};
enum _N(StreamCaptureMode) {
  _N(StreamCaptureModeGlobal),
  _N(StreamCaptureModeThreadLocal),
  _N(StreamCaptureModeRelaxed)
};
enum _N(StreamCaptureStatus) {
  _N(StreamCaptureStatusNone),
  _N(StreamCaptureStatusActive),
  _N(StreamCaptureStatusInvalidated)
};

// Devices.
#ifdef __HIP__
#define _ATTRIBUTE(name) hipDeviceAttribute##name
#else
#define _ATTRIBUTE(name) cudaDevAttr##name
#endif
enum _N(DeviceAttr) {
  _ATTRIBUTE(ClockRate),
  _ATTRIBUTE(ComputeCapabilityMajor),
  _ATTRIBUTE(ComputeCapabilityMinor),
  _ATTRIBUTE(ComputeMode),
  _ATTRIBUTE(ConcurrentKernels),
  _ATTRIBUTE(ConcurrentManagedAccess),
  _ATTRIBUTE(CooperativeLaunch),
  _ATTRIBUTE(CooperativeMultiDeviceLaunch),
  _ATTRIBUTE(GlobalMemoryBusWidth),
  _ATTRIBUTE(ImageSupport),
  _ATTRIBUTE(Integrated),
  _ATTRIBUTE(L2CacheSize),
  _ATTRIBUTE(ManagedMemory),
  _ATTRIBUTE(MaxBlockDimX),
  _ATTRIBUTE(MaxBlockDimY),
  _ATTRIBUTE(MaxBlockDimZ),
  _ATTRIBUTE(MaxBlocksPerMultiprocessor),
  _ATTRIBUTE(MaxGridDimX),
  _ATTRIBUTE(MaxGridDimY),
  _ATTRIBUTE(MaxGridDimZ),
  _ATTRIBUTE(MaxRegistersPerBlock),
  _ATTRIBUTE(MaxSharedMemoryPerBlock),
  _ATTRIBUTE(MaxSharedMemoryPerBlockOptin),
  _ATTRIBUTE(MaxSharedMemoryPerMultiprocessor),
  _ATTRIBUTE(MaxThreadsPerBlock),
  _ATTRIBUTE(MaxThreadsPerMultiProcessor),
  _ATTRIBUTE(MemoryClockRate),
  _ATTRIBUTE(MemoryPoolsSupported),
  _ATTRIBUTE(MultiProcessorCount),
  _ATTRIBUTE(MultiprocessorCount),
  _ATTRIBUTE(WarpSize)
};
#undef _ATTRIBUTE
struct _N(UUID_t) {
  char bytes[16];
};
struct _N(DeviceProp) {
  char name[256], gcnArchName[256];
  _N(UUID_t) uuid;
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock,
      sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      maxSharedMemoryPerMultiProcessor, reservedSharedMemPerBlock, memPitch,
      textureAlignment, texturePitchAlignment;
  int major, minor, multiProcessorCount, warpSize, maxThreadsPerBlock,
      maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3],
      maxGridSize[3], regsPerBlock, regsPerMultiprocessor, clockRate,
      memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize,
      computeMode, deviceOverlap, asyncEngineCount, concurrentKernels,
      kernelExecTimeoutEnabled, integrated, canMapHostMemory, ECCEnabled,
      tccDriver, unifiedAddressing, managedMemory, concurrentManagedAccess,
      pageableMemoryAccess, cooperativeLaunch, cooperativeMultiDeviceLaunch,
      clusterLaunch, isMultiGpuBoard, streamPrioritiesSupported, pciBusID,
      pciDeviceID, pciDomainID, maxTexture1D, maxTexture1DLinear,
      maxTexture2D[2], maxTexture3D[3], gcnArch;
};
struct _N(FuncAttributes) {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA,
      maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
struct _N(PointerAttributes) {
  _N(MemoryType) type, memoryType;
  int device;
  void *devicePointer, *hostPointer;
};
struct _N(IpcMemHandle_t) {
  char reserved[64];
};

// Arrays and textures.
enum _N(ChannelFormatKind) {
  _N(ChannelFormatKindSigned),
  _N(ChannelFormatKindUnsigned),
  _N(ChannelFormatKindFloat),
  _N(ChannelFormatKindNone)
};
enum _N(TextureAddressMode) {
  _N(AddressModeWrap),
  _N(AddressModeClamp),
  _N(AddressModeMirror),
  _N(AddressModeBorder)
};
enum _N(SurfaceBoundaryMode) {
  _N(BoundaryModeZero),
  _N(BoundaryModeClamp),
  _N(BoundaryModeTrap)
};
enum _N(TextureFilterMode) { _N(FilterModePoint), _N(FilterModeLinear) };
enum _N(TextureReadMode) {
  _N(ReadModeElementType),
  _N(ReadModeNormalizedFloat)
};
enum _N(ResourceType) {
  _N(ResourceTypeArray),
  _N(ResourceTypeMipmappedArray),
  _N(ResourceTypeLinear),
  _N(ResourceTypePitch2D)
};
struct _N(ChannelFormatDesc) {
  int x, y, z, w;
  _N(ChannelFormatKind) f;
};
struct _N(Extent) {
  size_t width, height, depth;
};
struct _N(Pos) {
  size_t x, y, z;
};
struct _N(PitchedPtr) {
  void *ptr;
  size_t pitch, xsize, ysize;
};
struct _N(Memcpy3DParms) {
  _N(Array_t) srcArray, dstArray;
  _N(Pos) srcPos, dstPos;
  _N(PitchedPtr) srcPtr, dstPtr;
  _N(Extent) extent;
  _N(MemcpyKind) kind;
};
struct _N(ResourceDesc) {
  _N(ResourceType) resType;
  struct {
    struct {
      _N(Array_t) array;
      _N(MipmappedArray_t) mipmap;
      void *devPtr;
      _N(ChannelFormatDesc) desc;
      size_t sizeInBytes, width, height, pitchInBytes;
    } array, mipmap, linear, pitch2D;
  } res;
};
struct _N(TextureDesc) {
  _N(TextureAddressMode) addressMode[3];
  _N(TextureFilterMode) filterMode, mipmapFilterMode;
  _N(TextureReadMode) readMode;
  int sRGB, normalizedCoords, maxAnisotropy;
  float borderColor[4], mipmapLevelBias, minMipmapLevelClamp,
      maxMipmapLevelClamp;
};
template <class Texel = void> _N(ChannelFormatDesc) _F(CreateChannelDesc);
#ifdef __HIP__
hipExtent make_hipExtent(...);
hipPos make_hipPos(...);
hipPitchedPtr make_hipPitchedPtr(...);
#else
cudaExtent make_cudaExtent(...);
cudaPos make_cudaPos(...);
cudaPitchedPtr make_cudaPitchedPtr(...);
#endif

// Graphs.
struct _N(KernelNodeParams) {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};
struct _N(MemsetParams) {
  void *dst;
  size_t pitch, width, height;
  unsigned value, elementSize;
};
struct _N(HostNodeParams) {
  _N(HostFn_t) fn;
  void *userData;
};
enum _N(GraphExecUpdateResult) {
  _N(GraphExecUpdateSuccess),
  _N(GraphExecUpdateError)
};
struct _N(GraphExecUpdateResultInfo) {
  _N(GraphExecUpdateResult) result;
  _N(GraphNode_t) errorNode, errorFromNode;
};

// Launches.
enum _N(LaunchAttributeID) {
  _N(LaunchAttributeCooperative),
  _N(LaunchAttributeClusterDimension),
  _N(LaunchAttributeClusterSchedulingPolicyPreference),
  _N(LaunchAttributePriority),
  _N(LaunchAttributeProgrammaticStreamSerialization)
};
union _N(LaunchAttributeValue) {
  struct {
    unsigned x, y, z;
  } clusterDim;
  int cooperative, priority, programmaticStreamSerializationAllowed;
};
struct _N(LaunchAttribute) {
  _N(LaunchAttributeID) id;
  _N(LaunchAttributeValue) val;
};
struct _N(LaunchConfig_t) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  _N(Stream_t) stream;
  _N(LaunchAttribute) * attrs;
  unsigned numAttrs;
};
#define _LAUNCH(name)                                                          \
  template <class Kernel>                                                      \
  _N(Error_t)                                                                  \
  _N(name)(Kernel * func, dim3 gridDim, dim3 blockDim, void **args,            \
           size_t sharedMem = 0, _N(Stream_t) stream = 0);
_LAUNCH(LaunchKernel)
_LAUNCH(LaunchCooperativeKernel)
#undef _LAUNCH
template <class... Parameters, class... Arguments>
_N(Error_t)
_N(LaunchKernelEx)(const _N(LaunchConfig_t) * config,
                   void (*kernel)(Parameters...), Arguments &&...args);
_N(Error_t)
_N(LaunchKernelExC)(const _N(LaunchConfig_t) * config, const void *func,
                    void **args);

// Clang turns <<<...>>> into a call to one of these.
#ifdef __HIP__
extern "C" hipError_t __hipPushCallConfiguration(dim3 gridDim, dim3 blockDim,
                                                 size_t sharedMem = 0,
                                                 hipStream_t stream = 0);
#else
extern "C" __SYNCLINT_BOTH unsigned
__cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim = 1,
                            size_t sharedMem = 0, cudaStream_t stream = 0);
extern "C" __device__ void *cudaGetParameterBuffer(size_t alignment,
                                                   size_t size);
extern "C" __device__ cudaError_t cudaLaunchDevice(void *func, void *parameters,
                                                   dim3 gridDim, dim3 blockDim,
                                                   unsigned sharedMem,
                                                   cudaStream_t stream);
#endif

// These have their real types because programs take their addresses.
__SYNCLINT_BOTH const char *_N(GetErrorName)(_N(Error_t)),
    *_N(GetErrorString)(_N(Error_t));
__SYNCLINT_BOTH _N(Error_t) _N(Free)(void *), _N(FreeHost)(void *),
    _N(EventDestroy)(_N(Event_t)), _N(StreamDestroy)(_N(Stream_t));

__SYNCLINT_BOTH _N(Error_t) _F(ChooseDevice), _F(CreateSurfaceObject),
    _F(CreateTextureObject), _F(DestroySurfaceObject), _F(DestroyTextureObject),
    _F(DeviceCanAccessPeer), _F(DeviceDisablePeerAccess),
    _F(DeviceEnablePeerAccess), _F(DeviceGetAttribute),
    _F(DeviceGetDefaultMemPool), _F(DeviceGetLimit), _F(DeviceGetPCIBusId),
    _F(DeviceGetStreamPriorityRange), _F(DeviceReset), _F(DeviceSetCacheConfig),
    _F(DeviceSetLimit), _F(DeviceSetSharedMemConfig), _F(DeviceSynchronize),
    _F(DriverGetVersion), _F(EventCreate), _F(EventCreateWithFlags),
    _F(EventElapsedTime), _F(EventQuery), _F(EventRecord), _F(EventSynchronize),
    _F(FreeArray), _F(FreeAsync), _F(FreeMipmappedArray), _F(FuncGetAttributes),
    _F(FuncSetAttribute), _F(FuncSetCacheConfig), _F(FuncSetSharedMemConfig),
    _F(GetChannelDesc), _F(GetDevice), _F(GetDeviceCount),
    _F(GetDeviceProperties), _F(GetDriverEntryPoint), _F(GetLastError),
    _F(GetSymbolAddress), _F(GetSymbolSize), _F(GraphAddHostNode),
    _F(GraphAddKernelNode), _F(GraphAddMemcpyNode), _F(GraphAddMemsetNode),
    _F(GraphClone), _F(GraphCreate), _F(GraphDestroy), _F(GraphExecDestroy),
    _F(GraphExecKernelNodeSetParams), _F(GraphExecUpdate), _F(GraphGetNodes),
    _F(GraphInstantiate), _F(GraphLaunch), _F(GraphicsGLRegisterBuffer),
    _F(GraphicsGLRegisterImage), _F(GraphicsMapResources),
    _F(GraphicsResourceGetMappedPointer), _F(GraphicsSubResourceGetMappedArray),
    _F(GraphicsUnmapResources), _F(GraphicsUnregisterResource), _F(HostAlloc),
    _F(HostGetDevicePointer), _F(HostRegister), _F(HostUnregister),
    _F(IpcCloseMemHandle), _F(IpcGetMemHandle), _F(IpcOpenMemHandle),
    _F(LaunchHostFunc), _F(Malloc), _F(Malloc3D), _F(Malloc3DArray),
    _F(MallocArray), _F(MallocAsync), _F(MallocFromPoolAsync), _F(MallocHost),
    _F(MallocManaged), _F(MallocPitch), _F(MemAdvise), _F(MemGetInfo),
    _F(MemPrefetchAsync), _F(Memcpy), _F(Memcpy2D), _F(Memcpy2DAsync),
    _F(Memcpy2DFromArray), _F(Memcpy2DToArray), _F(Memcpy2DToArrayAsync),
    _F(Memcpy3D), _F(Memcpy3DAsync), _F(MemcpyAsync), _F(MemcpyFromArray),
    _F(MemcpyFromSymbol), _F(MemcpyFromSymbolAsync), _F(MemcpyPeer),
    _F(MemcpyPeerAsync), _F(MemcpyToArray), _F(MemcpyToSymbol),
    _F(MemcpyToSymbolAsync), _F(Memset), _F(Memset2D), _F(Memset2DAsync),
    _F(Memset3D), _F(MemsetAsync), _F(OccupancyAvailableDynamicSMemPerBlock),
    _F(OccupancyMaxActiveBlocksPerMultiprocessor),
    _F(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags),
    _F(OccupancyMaxActiveClusters), _F(OccupancyMaxPotentialBlockSize),
    _F(OccupancyMaxPotentialBlockSizeVariableSMem),
    _F(OccupancyMaxPotentialClusterSize), _F(PeekAtLastError),
    _F(PointerGetAttributes), _F(ProfilerStart), _F(ProfilerStop),
    _F(RuntimeGetVersion), _F(SetDevice), _F(SetDeviceFlags),
    _F(StreamAddCallback), _F(StreamAttachMemAsync), _F(StreamBeginCapture),
    _F(StreamCreate), _F(StreamCreateWithFlags), _F(StreamCreateWithPriority),
    _F(StreamEndCapture), _F(StreamGetCaptureInfo), _F(StreamIsCapturing),
    _F(StreamQuery), _F(StreamSynchronize), _F(StreamWaitEvent);

#undef _HANDLE
#undef _F
#undef _N
