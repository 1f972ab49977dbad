// What a program can ask about a device.
#pragma once

#include <stddef.h>

typedef struct CUuuid_st {
  char bytes[16];
} cudaUUID_t;

// Type, name and dimensions. The last eight are those that CUDA 13 dropped and older programs
// read. They lie in space that CUDA 13 reserves.
// clang-format off
#define UPSWEEP_DEVICE_PROPERTIES(X) \
  X(char, name, [256]) \
  X(cudaUUID_t, uuid, ) \
  X(char, luid, [8]) \
  X(unsigned int, luidDeviceNodeMask, ) \
  X(size_t, totalGlobalMem, ) \
  X(size_t, sharedMemPerBlock, ) \
  X(int, regsPerBlock, ) \
  X(int, warpSize, ) \
  X(size_t, memPitch, ) \
  X(int, maxThreadsPerBlock, ) \
  X(int, maxThreadsDim, [3]) \
  X(int, maxGridSize, [3]) \
  X(size_t, totalConstMem, ) \
  X(int, major, ) \
  X(int, minor, ) \
  X(size_t, textureAlignment, ) \
  X(size_t, texturePitchAlignment, ) \
  X(int, multiProcessorCount, ) \
  X(int, integrated, ) \
  X(int, canMapHostMemory, ) \
  X(int, maxTexture1D, ) \
  X(int, maxTexture1DMipmap, ) \
  X(int, maxTexture2D, [2]) \
  X(int, maxTexture2DMipmap, [2]) \
  X(int, maxTexture2DLinear, [3]) \
  X(int, maxTexture2DGather, [2]) \
  X(int, maxTexture3D, [3]) \
  X(int, maxTexture3DAlt, [3]) \
  X(int, maxTextureCubemap, ) \
  X(int, maxTexture1DLayered, [2]) \
  X(int, maxTexture2DLayered, [3]) \
  X(int, maxTextureCubemapLayered, [2]) \
  X(int, maxSurface1D, ) \
  X(int, maxSurface2D, [2]) \
  X(int, maxSurface3D, [3]) \
  X(int, maxSurface1DLayered, [2]) \
  X(int, maxSurface2DLayered, [3]) \
  X(int, maxSurfaceCubemap, ) \
  X(int, maxSurfaceCubemapLayered, [2]) \
  X(size_t, surfaceAlignment, ) \
  X(int, concurrentKernels, ) \
  X(int, ECCEnabled, ) \
  X(int, pciBusID, ) \
  X(int, pciDeviceID, ) \
  X(int, pciDomainID, ) \
  X(int, tccDriver, ) \
  X(int, asyncEngineCount, ) \
  X(int, unifiedAddressing, ) \
  X(int, memoryBusWidth, ) \
  X(int, l2CacheSize, ) \
  X(int, persistingL2CacheMaxSize, ) \
  X(int, maxThreadsPerMultiProcessor, ) \
  X(int, streamPrioritiesSupported, ) \
  X(int, globalL1CacheSupported, ) \
  X(int, localL1CacheSupported, ) \
  X(size_t, sharedMemPerMultiprocessor, ) \
  X(int, regsPerMultiprocessor, ) \
  X(int, managedMemory, ) \
  X(int, isMultiGpuBoard, ) \
  X(int, multiGpuBoardGroupID, ) \
  X(int, hostNativeAtomicSupported, ) \
  X(int, pageableMemoryAccess, ) \
  X(int, concurrentManagedAccess, ) \
  X(int, computePreemptionSupported, ) \
  X(int, canUseHostPointerForRegisteredMem, ) \
  X(int, cooperativeLaunch, ) \
  X(size_t, sharedMemPerBlockOptin, ) \
  X(int, pageableMemoryAccessUsesHostPageTables, ) \
  X(int, directManagedMemAccessFromHost, ) \
  X(int, maxBlocksPerMultiProcessor, ) \
  X(int, accessPolicyMaxWindowSize, ) \
  X(size_t, reservedSharedMemPerBlock, ) \
  X(int, hostRegisterSupported, ) \
  X(int, sparseCudaArraySupported, ) \
  X(int, hostRegisterReadOnlySupported, ) \
  X(int, timelineSemaphoreInteropSupported, ) \
  X(int, memoryPoolsSupported, ) \
  X(int, gpuDirectRDMASupported, ) \
  X(unsigned int, gpuDirectRDMAFlushWritesOptions, ) \
  X(int, gpuDirectRDMAWritesOrdering, ) \
  X(unsigned int, memoryPoolSupportedHandleTypes, ) \
  X(int, deferredMappingCudaArraySupported, ) \
  X(int, ipcEventSupported, ) \
  X(int, clusterLaunch, ) \
  X(int, unifiedFunctionPointers, ) \
  X(int, deviceNumaConfig, ) \
  X(int, deviceNumaId, ) \
  X(int, mpsEnabled, ) \
  X(int, hostNumaId, ) \
  X(unsigned int, gpuPciDeviceID, ) \
  X(unsigned int, gpuPciSubsystemID, ) \
  X(int, hostNumaMultinodeIpcSupported, ) \
  X(int, clockRate, ) \
  X(int, deviceOverlap, ) \
  X(int, kernelExecTimeoutEnabled, ) \
  X(int, computeMode, ) \
  X(int, maxTexture1DLinear, ) \
  X(int, memoryClockRate, ) \
  X(int, singleToDoublePrecisionPerfRatio, ) \
  X(int, cooperativeMultiDeviceLaunch, )
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define UPSWEEP_DEVICE_PROPERTY(Type, name, dimensions) Type name dimensions;
struct cudaDeviceProp {
  UPSWEEP_DEVICE_PROPERTIES(UPSWEEP_DEVICE_PROPERTY)
  int reserved[48];
};
#undef UPSWEEP_DEVICE_PROPERTY

enum cudaComputeMode {
  cudaComputeModeDefault = 0,
  cudaComputeModeExclusive = 1,
  cudaComputeModeProhibited = 2,
  cudaComputeModeExclusiveProcess = 3,
};

enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1,
  cudaDevAttrMaxBlockDimX = 2,
  cudaDevAttrMaxBlockDimY = 3,
  cudaDevAttrMaxBlockDimZ = 4,
  cudaDevAttrMaxGridDimX = 5,
  cudaDevAttrMaxGridDimY = 6,
  cudaDevAttrMaxGridDimZ = 7,
  cudaDevAttrMaxSharedMemoryPerBlock = 8,
  cudaDevAttrTotalConstantMemory = 9,
  cudaDevAttrWarpSize = 10,
  cudaDevAttrMaxPitch = 11,
  cudaDevAttrMaxRegistersPerBlock = 12,
  cudaDevAttrClockRate = 13,
  cudaDevAttrTextureAlignment = 14,
  cudaDevAttrGpuOverlap = 15,
  cudaDevAttrMultiProcessorCount = 16,
  cudaDevAttrKernelExecTimeout = 17,
  cudaDevAttrIntegrated = 18,
  cudaDevAttrCanMapHostMemory = 19,
  cudaDevAttrComputeMode = 20,
  cudaDevAttrMaxTexture1DWidth = 21,
  cudaDevAttrMaxTexture2DWidth = 22,
  cudaDevAttrMaxTexture2DHeight = 23,
  cudaDevAttrMaxTexture3DWidth = 24,
  cudaDevAttrMaxTexture3DHeight = 25,
  cudaDevAttrMaxTexture3DDepth = 26,
  cudaDevAttrMaxTexture2DLayeredWidth = 27,
  cudaDevAttrMaxTexture2DLayeredHeight = 28,
  cudaDevAttrMaxTexture2DLayeredLayers = 29,
  cudaDevAttrSurfaceAlignment = 30,
  cudaDevAttrConcurrentKernels = 31,
  cudaDevAttrEccEnabled = 32,
  cudaDevAttrPciBusId = 33,
  cudaDevAttrPciDeviceId = 34,
  cudaDevAttrTccDriver = 35,
  cudaDevAttrMemoryClockRate = 36,
  cudaDevAttrGlobalMemoryBusWidth = 37,
  cudaDevAttrL2CacheSize = 38,
  cudaDevAttrMaxThreadsPerMultiProcessor = 39,
  cudaDevAttrAsyncEngineCount = 40,
  cudaDevAttrUnifiedAddressing = 41,
  cudaDevAttrMaxTexture1DLayeredWidth = 42,
  cudaDevAttrMaxTexture1DLayeredLayers = 43,
  cudaDevAttrMaxTexture2DGatherWidth = 45,
  cudaDevAttrMaxTexture2DGatherHeight = 46,
  cudaDevAttrMaxTexture3DWidthAlt = 47,
  cudaDevAttrMaxTexture3DHeightAlt = 48,
  cudaDevAttrMaxTexture3DDepthAlt = 49,
  cudaDevAttrPciDomainId = 50,
  cudaDevAttrTexturePitchAlignment = 51,
  cudaDevAttrMaxTextureCubemapWidth = 52,
  cudaDevAttrMaxTextureCubemapLayeredWidth = 53,
  cudaDevAttrMaxTextureCubemapLayeredLayers = 54,
  cudaDevAttrMaxSurface1DWidth = 55,
  cudaDevAttrMaxSurface2DWidth = 56,
  cudaDevAttrMaxSurface2DHeight = 57,
  cudaDevAttrMaxSurface3DWidth = 58,
  cudaDevAttrMaxSurface3DHeight = 59,
  cudaDevAttrMaxSurface3DDepth = 60,
  cudaDevAttrMaxSurface1DLayeredWidth = 61,
  cudaDevAttrMaxSurface1DLayeredLayers = 62,
  cudaDevAttrMaxSurface2DLayeredWidth = 63,
  cudaDevAttrMaxSurface2DLayeredHeight = 64,
  cudaDevAttrMaxSurface2DLayeredLayers = 65,
  cudaDevAttrMaxSurfaceCubemapWidth = 66,
  cudaDevAttrMaxSurfaceCubemapLayeredWidth = 67,
  cudaDevAttrMaxSurfaceCubemapLayeredLayers = 68,
  cudaDevAttrMaxTexture1DLinearWidth = 69,
  cudaDevAttrMaxTexture2DLinearWidth = 70,
  cudaDevAttrMaxTexture2DLinearHeight = 71,
  cudaDevAttrMaxTexture2DLinearPitch = 72,
  cudaDevAttrMaxTexture2DMipmappedWidth = 73,
  cudaDevAttrMaxTexture2DMipmappedHeight = 74,
  cudaDevAttrComputeCapabilityMajor = 75,
  cudaDevAttrComputeCapabilityMinor = 76,
  cudaDevAttrMaxTexture1DMipmappedWidth = 77,
  cudaDevAttrStreamPrioritiesSupported = 78,
  cudaDevAttrGlobalL1CacheSupported = 79,
  cudaDevAttrLocalL1CacheSupported = 80,
  cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
  cudaDevAttrMaxRegistersPerMultiprocessor = 82,
  cudaDevAttrManagedMemory = 83,
  cudaDevAttrIsMultiGpuBoard = 84,
  cudaDevAttrMultiGpuBoardGroupID = 85,
  cudaDevAttrHostNativeAtomicSupported = 86,
  cudaDevAttrSingleToDoublePrecisionPerfRatio = 87,
  cudaDevAttrPageableMemoryAccess = 88,
  cudaDevAttrConcurrentManagedAccess = 89,
  cudaDevAttrComputePreemptionSupported = 90,
  cudaDevAttrCanUseHostPointerForRegisteredMem = 91,
  cudaDevAttrCooperativeLaunch = 95,
  cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
  cudaDevAttrCanFlushRemoteWrites = 98,
  cudaDevAttrHostRegisterSupported = 99,
  cudaDevAttrPageableMemoryAccessUsesHostPageTables = 100,
  cudaDevAttrDirectManagedMemAccessFromHost = 101,
  cudaDevAttrMaxBlocksPerMultiprocessor = 106,
  cudaDevAttrMaxPersistingL2CacheSize = 108,
  cudaDevAttrMaxAccessPolicyWindowSize = 109,
  cudaDevAttrReservedSharedMemoryPerBlock = 111,
  cudaDevAttrSparseCudaArraySupported = 112,
  cudaDevAttrHostRegisterReadOnlySupported = 113,
  cudaDevAttrTimelineSemaphoreInteropSupported = 114,
  cudaDevAttrMemoryPoolsSupported = 115,
  cudaDevAttrGPUDirectRDMASupported = 116,
  cudaDevAttrGPUDirectRDMAFlushWritesOptions = 117,
  cudaDevAttrGPUDirectRDMAWritesOrdering = 118,
  cudaDevAttrMemoryPoolSupportedHandleTypes = 119,
  cudaDevAttrClusterLaunch = 120,
  cudaDevAttrDeferredMappingCudaArraySupported = 121,
  cudaDevAttrIpcEventSupport = 125,
  cudaDevAttrMemSyncDomainCount = 126,
  cudaDevAttrNumaConfig = 130,
  cudaDevAttrNumaId = 131,
  cudaDevAttrMpsEnabled = 133,
  cudaDevAttrHostNumaId = 134,
  cudaDevAttrD3D12CigSupported = 135,
  cudaDevAttrVulkanCigSupported = 138,
  cudaDevAttrGpuPciDeviceId = 139,
  cudaDevAttrGpuPciSubsystemId = 140,
  cudaDevAttrHostNumaMemoryPoolsSupported = 142,
  cudaDevAttrHostNumaMultinodeIpcSupported = 143,
  cudaDevAttrHostMemoryPoolsSupported = 144,
  cudaDevAttrOnlyPartialHostNativeAtomicSupported = 147,
};
