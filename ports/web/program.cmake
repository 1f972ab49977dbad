# Links the program and makes the static folder, site/ in the build folder.

set(here "${CMAKE_CURRENT_LIST_DIR}")

# A job can be interrupted on entering any function of these layers. Cairo must not call them, since
# it cannot be unwound.
foreach(layer trace input ptx interpreter device catalog analysis cost figure lesson)
  target_compile_options(upsweep_${layer} PRIVATE -finstrument-function-entry-bare)
endforeach()

# The rest are built for size.
foreach(layer base trace interpreter device analysis paint)
  target_compile_options(upsweep_${layer} PRIVATE -O2)
endforeach()

# Users' programs are not run, so their runtime is not built.
set_target_properties(upsweep_runtime PROPERTIES INTERFACE_LINK_OPTIONS ""
                      SOURCES "${PROJECT_SOURCE_DIR}/src/runtime/platform/web/absent.c")
set_target_properties(upsweep PROPERTIES
                      SOURCES "${PROJECT_SOURCE_DIR}/src/cli/platform/web/main.c"
                      LINK_DEPENDS "${here}/imports.js")
# At -O1 Emscripten leaves the module alone, with the names that pack.py needs.
target_link_options(upsweep PRIVATE -O1 --profiling-funcs -Wl,--no-demangle,--error-limit=0 --no-entry
                    -Wl,--wrap=png_create_write_struct
                    "--js-library=${here}/imports.js"
                    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=64MB -sSTACK_SIZE=4MB
                    -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=FS,ENV,UTF8ToString,stringToNewUTF8)

upsweep_write_licences("${EMSCRIPTEN_ROOT_PATH}/LICENSE"
                       "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
find_program(WASM_OPT wasm-opt PATHS "$ENV{EM_BINARYEN_ROOT}/bin" NO_DEFAULT_PATH
             NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_custom_target(
  site
  COMMAND python3 "${here}/pack.py" --build "${PROJECT_BINARY_DIR}" --libraries "${UPSWEEP_LIBRARIES}"
          --libc "${EMSCRIPTEN_SYSROOT}/lib/wasm32-emscripten/libc.a" --nm "${CMAKE_NM}"
          --wasm-opt "${WASM_OPT}"
  DEPENDS upsweep
  VERBATIM)
