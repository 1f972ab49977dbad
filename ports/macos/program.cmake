set_property(SOURCE "${PROJECT_SOURCE_DIR}/src/interpreter/arithmetic/maths.c"
             TARGET_DIRECTORY upsweep_interpreter PROPERTY COMPILE_DEFINITIONS _REENTRANT)  # lgamma_r

# SDL's frameworks lie beside the program.
set_target_properties(upsweep PROPERTIES LINKER_LANGUAGE CXX)
target_link_options(upsweep PRIVATE "-F${SDL_FRAMEWORKS}" LINKER:-rpath,@executable_path)
target_link_libraries(upsweep PRIVATE "-framework SDL2" "-framework SDL2_ttf"
                      "-L${CMAKE_CURRENT_LIST_DIR}" iconv)
