upsweep_layer(device LINKS upsweep_trace upsweep_kernels)
if(UPSWEEP_HAS_CUDA)
  target_compile_definitions(upsweep_device PRIVATE UPSWEEP_HAS_CUDA)
  target_link_libraries(upsweep_device PRIVATE CUDA::cudart_static)
endif()
# A shadow stack would not follow the switch between fibers.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set_source_files_properties(fiber.c PROPERTIES COMPILE_OPTIONS -fcf-protection=none)
endif()
