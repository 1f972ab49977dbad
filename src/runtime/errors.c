// The last error, and the names and descriptions that programs print.
#include "runtime/call.h"

#define UNKNOWN "unrecognized error code"

static _Thread_local cudaError_t last_error;

// In CUDA's own words, for the errors that this runtime returns and a few that programs name.
static const struct {
  cudaError_t code;
  const char *text;
} DESCRIPTIONS[] = {
    {cudaSuccess, "no error"},
    {cudaErrorInvalidValue, "invalid argument"},
    {cudaErrorMemoryAllocation, "out of memory"},
    {cudaErrorInitializationError, "initialization error"},
    {cudaErrorInvalidConfiguration, "invalid configuration argument"},
    {cudaErrorInvalidPitchValue, "invalid pitch argument"},
    {cudaErrorInvalidSymbol, "invalid device symbol"},
    {cudaErrorInvalidDevicePointer, "invalid device pointer"},
    {cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"},
    {cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"},
    {cudaErrorInvalidDeviceFunction, "invalid device function"},
    {cudaErrorNoDevice, "no CUDA-capable device is detected"},
    {cudaErrorInvalidDevice, "invalid device ordinal"},
    {cudaErrorUnsupportedLimit, "limit is not supported on this architecture"},
    {cudaErrorPeerAccessUnsupported, "peer access is not supported between these two devices"},
    {cudaErrorInvalidResourceHandle, "invalid resource handle"},
    {cudaErrorNotReady, "device not ready"},
    {cudaErrorIllegalAddress, "an illegal memory access was encountered"},
    {cudaErrorLaunchOutOfResources, "too many resources requested for launch"},
    {cudaErrorLaunchTimeout, "the launch timed out and was terminated"},
    {cudaErrorAssert, "device-side assert triggered"},
    {cudaErrorHostMemoryAlreadyRegistered,
     "part or all of the requested memory range is already mapped"},
    {cudaErrorHostMemoryNotRegistered, "pointer does not correspond to a registered memory region"},
    {cudaErrorMisalignedAddress, "misaligned address"},
    {cudaErrorLaunchFailure, "unspecified launch failure"},
    {cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"},
    {cudaErrorNotPermitted, "operation not permitted"},
    {cudaErrorNotSupported, "operation not supported"},
    {cudaErrorUnknown, "unknown error"},
};

const char *error_name(cudaError_t code) {
#define NAME_CASE(name, value) \
  case name: return #name;
  switch (code) { UPSWEEP_CUDA_ERRORS(NAME_CASE) }
  return UNKNOWN;
}

cudaError_t call_result(cudaError_t code) {
  if (code) last_error = code;
  return code;
}

void call_forget_error(void) {
  last_error = cudaSuccess;
}

static const char *cudaGetErrorString(cudaError_t code) {
  for (int i = 0; i < COUNT_OF(DESCRIPTIONS); i++)
    if (DESCRIPTIONS[i].code == code) return DESCRIPTIONS[i].text;
  return error_name(code);
}

static cudaError_t cudaPeekAtLastError(void) {
  return last_error;
}

static cudaError_t cudaGetLastError(void) {
  cudaError_t code = last_error;
  call_forget_error();
  return code;
}

const RuntimeCall ERROR_CALLS[] = {
    CALL_AS("cudaGetErrorName", error_name),
    CALL(cudaGetErrorString),
    CALL(cudaPeekAtLastError),
    CALL(cudaGetLastError),
    {0},
};
