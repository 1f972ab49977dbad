file(GLOB driver_sources CONFIGURE_DEPENDS "driver/*.c")
add_library(upsweep_window_driver STATIC ${driver_sources})
target_include_directories(upsweep_window_driver PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(upsweep_window_driver PUBLIC upsweep_test_support upsweep_app)

upsweep_tests(LINKS upsweep_window_driver)
add_dependencies(test_real_window upsweep)
add_dependencies(test_lecture upsweep)
add_dependencies(test_cost_screen upsweep)

add_executable(bench_window EXCLUDE_FROM_ALL bench_window.c)
target_link_libraries(bench_window PRIVATE upsweep_app)
