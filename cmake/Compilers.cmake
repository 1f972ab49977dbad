# Language standards, warnings and sanitizers.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(host_code "$<COMPILE_LANGUAGE:C,CXX>")
add_compile_definitions("$<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>")
# Without fused multiply-add, floats agree between the back ends and the serial reference.
add_compile_options("$<${host_code}:-Wall;-Wextra;-Wshadow;-ffp-contract=off>")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wpedantic;-Wmissing-prototypes;-Wvla>")
# Text for people is cut to fit its buffer on purpose.
add_compile_options("$<$<COMPILE_LANG_AND_ID:C,GNU>:-Wno-format-truncation>")
if(UPSWEEP_WERROR)
  add_compile_options("$<${host_code}:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()
if(UPSWEEP_FUZZ)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>")
endif()
if(UPSWEEP_SANITIZE OR UPSWEEP_FUZZ)
  add_compile_options(
    "$<${host_code}:-fsanitize=address,undefined;-fno-sanitize-recover=all;-fno-omit-frame-pointer>")
  add_link_options(-fsanitize=address,undefined)
  # gcc defines this itself. Arenas and fibers look for it.
  add_compile_definitions("$<$<COMPILE_LANG_AND_ID:C,Clang>:__SANITIZE_ADDRESS__=1>")
endif()
