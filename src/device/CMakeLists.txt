upsweep_layer(device LINKS upsweep_trace upsweep_interpreter upsweep_kernels)
include(CatalogPtx)
upsweep_embed_catalog_ptx(upsweep_device)
target_compile_definitions(upsweep_device PRIVATE UPSWEEP_CUDA_VERSION=${UPSWEEP_CUDA_VERSION})
# A shadow stack would not follow the switch between fibers.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set_source_files_properties(fiber.c PROPERTIES COMPILE_OPTIONS -fcf-protection=none)
endif()
