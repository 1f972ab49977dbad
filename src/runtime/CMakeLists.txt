upsweep_layer(runtime LINKS upsweep_interpreter upsweep_device)
target_include_directories(upsweep_runtime PRIVATE "${PROJECT_SOURCE_DIR}/assets")
# A user's host code finds the runtime through this one function: see COMPILE_RUNTIME_ENTRY.
if(NOT WIN32 AND NOT APPLE)
  target_link_options(upsweep_runtime INTERFACE
                      "LINKER:--export-dynamic-symbol=upsweep_runtime_entry")
endif()
